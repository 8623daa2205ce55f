name: A six that knocks back still gives another turn
players: [Jane, {name: Ben, square: 7}]
snakes: {}
rolls: [6, 2, 1]
