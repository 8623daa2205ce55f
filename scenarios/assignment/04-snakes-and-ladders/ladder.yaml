name: A foot climbs to the top
players: [Jane, Ben]
ladders: {4: 14}
rolls: [3, 2, 1]
