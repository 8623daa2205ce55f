name: Classic rules with items
rules: {preset: classic, items: true}
players: [{name: Jane, square: 92}, {name: Ben, biscuits: 1}]
sticks: [95]
rolls: [3, 1, 5]
