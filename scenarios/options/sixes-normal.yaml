name: With normal sixes the turn passes
rules: {sixes: normal}
players: [Jane, Ben]
snakes: {}
rolls: [6, 2, 1]
