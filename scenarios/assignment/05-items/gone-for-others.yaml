name: An item is there for the first player only
players: [{name: Jane, square: 2}, Ben]
biscuits: [4]
sticks: [7]
rolls: [2, 1, 3, 2, 1, 3]
