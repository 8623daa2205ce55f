name: A biscuit keeps the piece on the head
players: [{name: Jane, square: 12, biscuits: 1}, Ben]
snakes: {16: 6}
rolls: [4, 2, 1]
