name: A player in the middle of a chain is safe
players: [Jane, {name: Ben, square: 14}]
ladders: {4: 14, 14: 38}
rolls: [3, 1, 1]
