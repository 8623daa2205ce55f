name: A six onto a snake still gives another turn
players: [{name: Jane, square: 10}, Ben]
snakes: {16: 4}
rolls: [6, 1, 2]
