name: Items add up
players: [Jane]
biscuits: [2, 4]
sticks: [3, 5, 6]
rolls: [1, 1, 1, 1, 1]
