name: On a big die it is still the 6 that is added
rules: {sixes: sum, die: 8}
players: [Jane, Ben]
snakes: {}
rolls: [8, 6, 8, 6, 6, 7]
