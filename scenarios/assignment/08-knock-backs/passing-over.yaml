name: Walking over a player does nothing
players: [{name: Jane, square: 20}, {name: Ben, square: 22}]
snakes: {}
rolls: [4, 1]
