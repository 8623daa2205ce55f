name: A stick neither stops a snake nor is spent on it
players: [{name: Jane, square: 12, sticks: 1}, Ben]
snakes: {16: 6}
rolls: [4, 2, 1]
