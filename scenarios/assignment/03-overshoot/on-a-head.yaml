name: Staying on a snake's head does not slide
players: [{name: Jane, square: 98}, Ben]
snakes: {98: 40}
rolls: [4, 2, 1]
