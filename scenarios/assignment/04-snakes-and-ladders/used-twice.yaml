name: Snakes and ladders stay after they are used
players: [Jane, Ben]
snakes: {22: 8}
ladders: {4: 20}
rolls: [3, 1, 2, 2, 1, 2, 1, 1]
