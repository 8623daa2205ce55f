name: The stick skips a ladder on the top
players: [{name: Jane, sticks: 1}, Ben]
ladders: {4: 30, 30: 80}
rolls: [3, 2, 1]
