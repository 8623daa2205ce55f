name: Basic rules from square 1
rules: {preset: basic, start: 1}
players: [Jane, Ben]
snakes: {}
rolls: [3, 6, 1]
