name: A big stick works once
players: [{name: Jane, sticks: 1}, Ben]
ladders: {4: 14, 27: 50}
rolls: [3, 2, 3, 2, 1]
