name: Three sixes neither pick up nor knock back
rules: {sixes: sum}
players: [{name: Jane, square: 9}, {name: Ben, square: 9}]
biscuits: [9]
rolls: [6, 6, 6, 1]
