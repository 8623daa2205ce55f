name: A six that overshoots still gives another turn
players: [{name: Jane, square: 96}, Ben]
snakes: {}
rolls: [6, 1, 2]
