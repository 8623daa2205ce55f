name: A ladder on square 1 takes a piece that slides there
players: [{name: Jane, square: 10}, Ben]
snakes: {12: 1}
ladders: {1: 38}
rolls: [2, 3, 1]
