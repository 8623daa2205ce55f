name: A ladder takes one stick of two
players: [{name: Jane, sticks: 2}, Ben]
ladders: {4: 14, 27: 50}
rolls: [3, 2, 3, 2, 1]
