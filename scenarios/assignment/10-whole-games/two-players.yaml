name: A whole game for two
points: 3
players: [Jane, Ben]
difficulty: medium
seed: 7
