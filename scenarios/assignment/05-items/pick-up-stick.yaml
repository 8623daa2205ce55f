name: A big stick is picked up, and helps its finder later
players: [Jane, Ben]
ladders: {8: 30}
sticks: [4]
rolls: [3, 2, 4, 2, 1]
