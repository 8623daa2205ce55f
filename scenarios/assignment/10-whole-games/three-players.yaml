name: A whole game for three
points: 3
players: [Jane, Ben, Amy]
difficulty: easy
seed: 3
