name: A stick found on a top is not used on that ladder
players: [Jane, Ben]
ladders: {4: 14}
sticks: [14]
rolls: [3, 2, 1]
