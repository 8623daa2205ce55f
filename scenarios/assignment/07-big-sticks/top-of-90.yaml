name: From a top of 90 the stick finishes
players: [{name: Jane, square: 60, sticks: 1}, Ben, Amy]
ladders: {63: 90}
rolls: [3, 2, 4, 3]
