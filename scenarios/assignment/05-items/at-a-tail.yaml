name: An item on a snake's tail is picked up
players: [{name: Jane, square: 12}, Ben]
snakes: {16: 6}
sticks: [6]
rolls: [4, 2]
