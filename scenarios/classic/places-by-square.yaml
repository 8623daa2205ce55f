name: The rest are placed by square, and then by seat
rules: classic
players:
  - {name: Jane, square: 38}
  - {name: Ben, square: 97}
  - {name: Amy, square: 70}
  - {name: Raj, square: 40}
snakes: {}
rolls: [2, 3]
