name: A snake on a ladder's top is fed
players: [{name: Jane, biscuits: 1}, Ben]
snakes: {30: 12}
ladders: {4: 30}
rolls: [3, 2, 1]
