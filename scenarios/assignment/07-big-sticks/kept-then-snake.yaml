name: A kept stick does not skip the snake on the top, and is used later
players: [{name: Jane, square: 60, sticks: 1}, Ben]
snakes: {95: 20}
ladders: {63: 95, 22: 40}
rolls: [3, 2, 2, 1, 1]
