name: A ladder on a snake's tail takes a stick
players: [{name: Jane, square: 30, sticks: 1}, Ben]
snakes: {33: 12}
ladders: {12: 60}
rolls: [3, 2, 1]
