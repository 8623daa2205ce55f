name: Another player's biscuit does not help
players: [{name: Jane, square: 12}, {name: Ben, biscuits: 1}]
snakes: {16: 6}
rolls: [4, 2, 1]
