name: A fed snake still takes the next player
players: [{name: Jane, square: 12, biscuits: 1}, {name: Ben, square: 13}]
snakes: {16: 6}
rolls: [4, 3, 1, 1]
