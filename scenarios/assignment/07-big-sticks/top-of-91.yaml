name: From a top of 91 the stick is kept
players: [{name: Jane, square: 60, sticks: 1}, Ben]
ladders: {63: 91}
rolls: [3, 2, 1]
