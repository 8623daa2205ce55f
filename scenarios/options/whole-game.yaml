name: A whole game with every option changed
rules: {start: 0, sixes: sum, overshoot: bounce, knock_back: false, items: false, ends: first, die: 8}
players: 3
snakes: 12
ladders: 3
seed: 9
