name: A bounce walks the excess back
rules: {overshoot: bounce}
players: [{name: Jane, square: 97}, Ben]
snakes: {}
rolls: [5, 2, 2]
