name: A later seat knocks back an earlier one
players: [{name: Jane, square: 20}, {name: Ben, square: 18}]
snakes: {}
rolls: [1, 3, 2]
