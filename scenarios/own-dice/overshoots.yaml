name: Short cuts to the last few squares, where rolls overshoot
players: [Jane, Ben, Amy]
snakes: {26: 9, 46: 30, 67: 50, 97: 81}
ladders: {13: 32, 32: 43, 56: 98, 61: 99, 72: 96, 78: 97, 85: 99, 91: 98}
biscuits: [22, 53, 83]
sticks: [37, 48, 65]
seed: 1
