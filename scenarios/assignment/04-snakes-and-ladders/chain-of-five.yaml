name: A long chain is followed to its end
players: [Jane, Ben]
snakes: {70: 45, 45: 20}
ladders: {4: 35, 35: 70, 20: 88}
rolls: [3, 2, 1]
