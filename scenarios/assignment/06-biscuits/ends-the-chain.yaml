name: A fed snake's tail is never reached
players: [{name: Jane, square: 30, biscuits: 1}, Ben]
snakes: {33: 12}
ladders: {12: 60}
rolls: [3, 2, 1]
