name: A snake eats one biscuit of two
players: [{name: Jane, square: 12, biscuits: 2}, Ben]
snakes: {16: 6, 19: 9}
rolls: [4, 2, 3, 1, 1]
