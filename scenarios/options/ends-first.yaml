name: The first finish ends it, and the rest are placed by square
rules: {ends: first}
players:
  - {name: Jane, square: 20}
  - {name: Ben, square: 98}
  - {name: Amy, square: 60, biscuits: 2}
snakes: {}
rolls: [1, 2]
