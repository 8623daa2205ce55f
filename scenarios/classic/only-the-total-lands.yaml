name: The square after the first six has no effect
rules: classic
players: [Jane, Ben]
snakes: {13: 2}
ladders: {7: 30, 15: 50}
rolls: [6, 6, 2, 3, 1]
