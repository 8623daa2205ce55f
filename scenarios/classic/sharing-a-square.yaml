name: Players share a square in peace
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [3, 3, 1, 2]
