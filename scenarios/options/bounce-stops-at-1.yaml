name: A bounce stops at square 1
rules: {overshoot: bounce, die: 20, start: 0}
players: [{name: Jane, square: 8}, Ben]
squares: 10
snakes: {}
rolls: [20, 3, 1]
