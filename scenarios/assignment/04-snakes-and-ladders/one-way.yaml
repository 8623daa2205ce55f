name: A tail and a top do nothing
players: [Jane, {name: Ben, square: 10}]
snakes: {40: 4}
ladders: {7: 13}
rolls: [3, 3, 1, 1]
