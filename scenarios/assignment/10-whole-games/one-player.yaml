name: A whole game alone
points: 3
players: [Jane]
difficulty: hard
seed: 11
