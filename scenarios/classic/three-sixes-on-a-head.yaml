name: Three sixes on a head or a foot do nothing
rules: classic
players: [{name: Jane, square: 16}, {name: Ben, square: 20}]
snakes: {16: 6}
ladders: {20: 50}
rolls: [6, 6, 6, 6, 6, 6, 1, 1]
