name: Under basic, pieces start on 0 and a six is plain
rules: basic
players: [Jane, Ben]
ladders: {1: 38}
rolls: [1, 6, 2, 3]
