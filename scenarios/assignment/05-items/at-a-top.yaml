name: An item on a ladder's top is picked up
players: [Jane, Ben]
ladders: {4: 14}
biscuits: [14]
rolls: [3, 2]
