name: A top that is a foot climbs again
players: [Jane, Ben]
ladders: {4: 14, 14: 38}
rolls: [3, 2, 1]
