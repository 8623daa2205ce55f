name: A snake on the square the stick reaches is fed
players: [{name: Jane, biscuits: 1, sticks: 1}, Ben]
snakes: {40: 12}
ladders: {4: 30}
rolls: [3, 2, 1]
