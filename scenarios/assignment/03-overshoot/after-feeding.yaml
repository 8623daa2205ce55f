name: Staying on a fed snake costs no second biscuit
players: [{name: Jane, square: 95, biscuits: 2}, Ben]
snakes: {98: 40}
rolls: [3, 2, 5, 1, 1]
