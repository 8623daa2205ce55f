name: A bounce can land on a snake
rules: {overshoot: bounce}
players: [{name: Jane, square: 97}, Ben]
snakes: {98: 40}
rolls: [5, 2, 1]
