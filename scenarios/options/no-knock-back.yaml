name: Without knock-backs, players share a square
rules: {knock_back: false}
players: [Jane, Ben]
snakes: {}
rolls: [3, 3, 1, 2]
