name: A six that bounces gives another turn
rules: {overshoot: bounce}
players: [{name: Jane, square: 97}, Ben]
snakes: {}
rolls: [6, 1, 2]
