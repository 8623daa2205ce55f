name: Walking over a head or a foot does nothing
players: [{name: Jane, square: 10}, Ben]
snakes: {12: 2}
ladders: {3: 30}
rolls: [5, 4, 1, 1]
