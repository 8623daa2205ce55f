name: A biscuit is not spent on a ladder
players: [{name: Jane, biscuits: 1}, Ben]
ladders: {4: 14}
rolls: [3, 2, 1]
