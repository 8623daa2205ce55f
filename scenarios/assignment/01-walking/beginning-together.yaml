name: Players may begin on one square
players: [{name: Jane, square: 25}, {name: Ben, square: 25}]
snakes: {}
rolls: [1, 2, 3]
