name: A whole game for four
points: 3
players: [Jane, Ben, Amy, Raj]
difficulty: easy
seed: 5
