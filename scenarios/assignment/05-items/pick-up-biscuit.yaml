name: A biscuit is picked up, and saves its finder later
players: [Jane, Ben]
snakes: {8: 2}
biscuits: [4]
rolls: [3, 2, 4, 2, 1]
