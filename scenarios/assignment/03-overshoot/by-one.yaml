name: One too many is an overshoot, and the exact roll finishes
players: [{name: Jane, square: 98}, Ben]
snakes: {}
rolls: [3, 2, 1, 1, 2, 1, 1]
