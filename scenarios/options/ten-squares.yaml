name: The smallest board
players: [{name: Jane, sticks: 1}, Ben]
squares: 10
ladders: {3: 8}
rolls: [2, 1, 5, 3, 2]
