name: Nobody is knocked back on square 100
players: [{name: Jane, square: 99}, {name: Ben, square: 98}, Amy]
snakes: {}
rolls: [1, 2]
