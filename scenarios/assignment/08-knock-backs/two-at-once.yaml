name: Two players on the square go back, in seat order
players:
  - {name: Jane, square: 27}
  - {name: Ben, square: 30}
  - {name: Amy, square: 30}
snakes: {}
rolls: [3, 1, 2, 1]
