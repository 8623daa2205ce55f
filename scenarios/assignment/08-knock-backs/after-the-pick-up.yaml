name: The item is picked up before the knock-back
players: [{name: Jane, square: 20}, {name: Ben, square: 23}]
sticks: [23]
rolls: [3, 2]
