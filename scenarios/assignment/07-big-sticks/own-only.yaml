name: Another player's stick does not help
players: [Jane, {name: Ben, sticks: 1}]
ladders: {4: 14}
rolls: [3, 2, 1]
