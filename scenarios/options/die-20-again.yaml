name: On a big die it is still the 6 that moves again
rules: {die: 20}
players: [Jane, Ben]
snakes: {}
rolls: [20, 6, 19, 1]
