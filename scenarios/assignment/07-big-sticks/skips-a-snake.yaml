name: The stick skips a snake on the top, and saves the biscuit
players: [{name: Jane, biscuits: 1, sticks: 1}, Ben]
snakes: {30: 12}
ladders: {4: 30}
rolls: [3, 2, 1]
