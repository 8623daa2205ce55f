name: Players begin on the squares they are given
players: [{name: Jane, square: 40}, {name: Ben, square: 71}]
snakes: {}
rolls: [2, 3, 4, 5]
