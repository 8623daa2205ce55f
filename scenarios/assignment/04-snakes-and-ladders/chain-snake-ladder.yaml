name: A tail that is a foot climbs
players: [{name: Jane, square: 30}, Ben]
snakes: {33: 12}
ladders: {12: 60}
rolls: [3, 2, 1]
