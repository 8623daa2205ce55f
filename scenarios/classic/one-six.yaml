name: A six and the next face are one move
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [6, 2, 3, 1]
