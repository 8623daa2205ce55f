name: With win, any roll that is enough finishes
rules: {overshoot: win}
players: [{name: Jane, square: 97}, Ben, Amy]
snakes: {}
rolls: [6, 2, 3]
