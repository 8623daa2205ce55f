name: Three sixes are zero, and the next six is the next player's
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [6, 6, 6, 6, 1, 2]
