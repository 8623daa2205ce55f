name: A six gives another turn
players: [Jane, Ben]
snakes: {}
rolls: [6, 2, 3, 1]
