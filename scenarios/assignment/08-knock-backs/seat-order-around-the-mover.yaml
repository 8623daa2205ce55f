name: Seat order counts from the first seat, not from the mover
players:
  - {name: Jane, square: 97}
  - {name: Ben, square: 94}
  - {name: Amy, square: 97}
snakes: {}
rolls: [5, 3, 1, 2]
