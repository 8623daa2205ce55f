name: A head slides to the tail
players: [{name: Jane, square: 12}, Ben]
snakes: {16: 6}
rolls: [4, 2, 1]
