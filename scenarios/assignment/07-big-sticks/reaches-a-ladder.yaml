name: A ladder on the square the stick reaches is climbed
players: [{name: Jane, sticks: 1}, Ben]
ladders: {4: 30, 40: 65}
rolls: [3, 2, 1]
