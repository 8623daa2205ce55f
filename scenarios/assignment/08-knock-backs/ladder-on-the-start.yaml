name: A ladder on square 1 does not lift a player knocked back to it
players: [{name: Jane, square: 20}, {name: Ben, square: 23}]
ladders: {1: 38}
rolls: [3, 2]
