name: A six that finishes gives no extra turn
players: [{name: Jane, square: 94}, Ben, Amy]
snakes: {}
rolls: [6, 2, 3, 3]
