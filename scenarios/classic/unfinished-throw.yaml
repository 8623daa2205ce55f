name: A throw that the rolls cut short moves nobody
rules: classic
players: [Jane, Ben]
snakes: {}
rolls: [2, 6, 6]
