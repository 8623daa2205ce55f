name: A bounce to where it began has still walked
rules: {overshoot: bounce}
players: [{name: Jane, square: 98}, {name: Ben, square: 98}]
biscuits: [98]
rolls: [4, 1]
