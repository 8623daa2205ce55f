name: A six onto a ladder still gives another turn
players: [Jane, Ben]
ladders: {7: 30}
rolls: [6, 1, 2]
