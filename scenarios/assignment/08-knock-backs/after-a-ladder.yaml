name: The knock-back is on the top, not on the foot
players: [Jane, {name: Ben, square: 4}, {name: Amy, square: 14}]
ladders: {4: 14}
rolls: [3, 1, 2]
