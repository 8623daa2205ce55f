name: Nobody is knocked back on square 1
players: [{name: Jane, square: 10}, Ben]
snakes: {12: 1}
rolls: [2, 3, 1]
