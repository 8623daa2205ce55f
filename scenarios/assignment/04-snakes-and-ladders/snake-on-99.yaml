name: A snake waits on 99
players: [{name: Jane, square: 96}, Ben]
snakes: {99: 41}
rolls: [3, 2, 1]
