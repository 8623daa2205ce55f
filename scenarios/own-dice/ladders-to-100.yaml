name: Ladders that end on 100
players: [Jane, Ben]
snakes: {34: 14, 49: 31, 64: 45, 86: 77}
ladders: {6: 17, 17: 28, 39: 51, 58: 69, 75: 82, 77: 100, 82: 100, 84: 90, 89: 100}
biscuits: [4, 29, 55]
sticks: [20, 62, 71]
seed: 1
