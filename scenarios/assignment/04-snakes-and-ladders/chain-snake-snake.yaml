name: A tail that is a head slides again
players: [{name: Jane, square: 50}, Ben]
snakes: {53: 33, 33: 12}
rolls: [3, 2, 1]
