name: A ladder to 100 keeps the stick for a point
players: [{name: Jane, square: 77, sticks: 1}, Ben]
ladders: {80: 100}
rolls: [3]
