name: Two sixes and the next face are one move
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [6, 6, 5, 3, 1]
