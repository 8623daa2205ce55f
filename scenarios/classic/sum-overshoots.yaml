name: A total past 100 does not move, though its six would finish
rules: classic
players: [{name: Jane, square: 94}, Ben]
snakes: {}
rolls: [6, 1, 2, 1]
