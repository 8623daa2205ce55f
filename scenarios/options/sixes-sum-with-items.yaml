name: A summed throw picks up and knocks back
rules: {sixes: sum}
players: [Jane, {name: Ben, square: 9}]
biscuits: [9]
rolls: [6, 2, 1]
