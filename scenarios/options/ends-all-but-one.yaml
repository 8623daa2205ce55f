name: Basic rules played until one is left
rules: {preset: basic, ends: all-but-one}
players: [{name: Jane, square: 98}, Ben, {name: Amy, square: 97}]
snakes: {}
rolls: [2, 1, 3]
