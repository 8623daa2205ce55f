name: Three sixes are not an overshoot
rules: classic
players: [{name: Jane, square: 98}, Ben]
snakes: {}
rolls: [6, 6, 6, 1, 1]
