name: A six onto a ladder to 100 gives no extra turn
players: [{name: Jane, square: 74}, Ben, Amy]
ladders: {80: 100}
rolls: [6, 2, 3, 3]
