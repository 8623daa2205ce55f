name: Staying on a ladder's foot does not climb
players: [{name: Jane, square: 96}, Ben]
ladders: {96: 99}
rolls: [5, 2, 1]
