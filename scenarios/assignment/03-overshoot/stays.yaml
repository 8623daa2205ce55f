name: A roll past 100 does not move
players: [{name: Jane, square: 97}, Ben]
snakes: {}
rolls: [5, 2, 1]
