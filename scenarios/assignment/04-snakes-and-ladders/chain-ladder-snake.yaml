name: A top that is a head slides
players: [Jane, Ben]
snakes: {30: 12}
ladders: {4: 30}
rolls: [3, 2, 1]
