name: Without items, the closing gives only squares
rules: {items: false}
players: [{name: Jane, square: 97}, Ben]
snakes: {}
rolls: [3]
