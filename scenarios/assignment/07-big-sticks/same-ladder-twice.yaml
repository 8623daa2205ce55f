name: A stick can lead round to the same ladder
players: [{name: Jane, sticks: 1}, Ben]
snakes: {40: 4}
ladders: {4: 30}
rolls: [3, 2, 1]
