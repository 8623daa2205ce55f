name: An item does not return for its finder
players: [Jane]
snakes: {9: 2}
sticks: [5]
rolls: [4, 4, 3]
