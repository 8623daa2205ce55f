name: A chain is followed to its end
rules: classic
players: [Jane, Ben]
snakes: {35: 20}
ladders: {4: 35, 20: 88}
rolls: [3, 2, 1]
