name: Each ladder of a chain takes a stick
players: [{name: Jane, sticks: 2}, Ben]
ladders: {4: 30, 40: 65}
rolls: [3, 2, 1]
