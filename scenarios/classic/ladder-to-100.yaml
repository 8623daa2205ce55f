name: A ladder to 100 ends the game
rules: classic
players: [{name: Jane, square: 77}, Ben, Amy]
ladders: {80: 100}
rolls: [3]
