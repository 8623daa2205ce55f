name: A biscuit works once
players: [{name: Jane, square: 12, biscuits: 1}, Ben]
snakes: {16: 6, 19: 9}
rolls: [4, 2, 3, 1, 1]
