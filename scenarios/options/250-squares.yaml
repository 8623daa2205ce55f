name: The largest board, with a stick to its last square
players: [{name: Jane, square: 230, sticks: 1}, {name: Ben, square: 249}]
squares: 250
ladders: {233: 240}
rolls: [1, 5, 2]
