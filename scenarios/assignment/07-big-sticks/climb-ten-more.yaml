name: A big stick adds 10 to a ladder
players: [{name: Jane, sticks: 1}, Ben]
ladders: {4: 14}
rolls: [3, 2, 1]
