name: The turn goes round past a finished last seat
players: [Jane, {name: Ben, square: 10}, {name: Amy, square: 97}]
snakes: {}
rolls: [1, 2, 3, 4, 5, 1]
