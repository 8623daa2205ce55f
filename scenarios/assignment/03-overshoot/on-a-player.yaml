name: Staying beside a player does not knock them back
players: [{name: Jane, square: 97}, {name: Ben, square: 97}]
snakes: {}
rolls: [5, 1, 2]
