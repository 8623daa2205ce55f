name: A whole game for three
rules: classic
players: [Jane, Ben, Amy]
difficulty: easy
seed: 2
