name: A two-sided die
rules: {die: 2}
players: [Jane, Ben]
snakes: {}
rolls: [2, 1, 2, 1]
