name: Two players walk from square 1
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [2, 3, 4, 5]
