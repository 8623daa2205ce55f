name: Rolls left after the end are not played
players: [{name: Jane, square: 97}, Ben]
snakes: {}
rolls: [3, 4, 2]
