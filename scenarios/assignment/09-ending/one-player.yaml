name: A lone player plays until they finish
players: [{name: Jane, square: 95}]
snakes: {}
rolls: [2, 3]
