name: With win, a stick still may not pass the last square
rules: {overshoot: win}
players: [{name: Jane, square: 60, sticks: 1}, Ben]
ladders: {63: 95}
rolls: [3, 1, 1]
