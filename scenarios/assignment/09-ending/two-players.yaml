name: With two players the first finish ends the game
players: [{name: Jane, square: 40}, {name: Ben, square: 97}]
snakes: {}
rolls: [2, 3]
