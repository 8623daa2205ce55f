name: Walking over an item does not pick it up
players: [Jane, Ben]
biscuits: [2]
sticks: [3]
rolls: [4, 5]
