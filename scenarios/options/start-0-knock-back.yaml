name: With start 0, square 1 is not safe
rules: {start: 0}
players: [Jane, Ben]
snakes: {}
rolls: [1, 1, 2]
