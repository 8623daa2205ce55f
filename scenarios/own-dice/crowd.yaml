name: Four players, many items, and ends that meet
players: [Jane, Ben, Amy, Raj]
snakes: {19: 11, 23: 11, 37: 28, 40: 28, 54: 47, 59: 47, 76: 64, 81: 76, 95: 87}
ladders: {7: 11, 14: 30, 16: 44, 28: 35, 42: 66, 50: 71, 62: 90, 69: 91, 87: 100}
biscuits: [2, 4, 12, 21, 33, 45, 57, 73]
sticks: [3, 5, 10, 25, 36, 48, 56, 65]
seed: 1
