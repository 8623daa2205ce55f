name: With three players, play goes on without the winner
players: [{name: Jane, square: 97}, Ben, Amy]
snakes: {}
rolls: [3, 2, 4, 3, 3]
