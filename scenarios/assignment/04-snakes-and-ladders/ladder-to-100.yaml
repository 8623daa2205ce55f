name: A ladder to 100 finishes
players: [{name: Jane, square: 77}, Ben, Amy]
ladders: {80: 100}
rolls: [3, 2, 4, 3]
