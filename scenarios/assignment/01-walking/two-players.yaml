name: Two players take turns
players: [Jane, Ben]
snakes: {}
rolls: [2, 3, 4, 5, 1]
