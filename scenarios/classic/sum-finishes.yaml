name: A total of exactly what is needed finishes
rules: classic
players: [{name: Jane, square: 85}, Ben]
snakes: {}
rolls: [6, 6, 3]
