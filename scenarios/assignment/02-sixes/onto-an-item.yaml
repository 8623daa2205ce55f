name: An item found with a six can be used in the extra turn
players: [Jane, Ben]
snakes: {10: 2}
biscuits: [7]
rolls: [6, 3, 1, 1]
