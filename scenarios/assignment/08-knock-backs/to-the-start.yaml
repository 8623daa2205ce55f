name: Landing on a player sends them to square 1, with their turn to come
players: [{name: Jane, square: 20}, {name: Ben, square: 23}]
snakes: {}
rolls: [3, 2, 1]
