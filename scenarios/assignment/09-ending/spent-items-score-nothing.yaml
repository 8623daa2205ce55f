name: Items that were used are no points
players: [{name: Jane, square: 60, biscuits: 2, sticks: 1}, Ben]
snakes: {62: 5}
ladders: {65: 87}
rolls: [2, 1, 3, 1, 3]
