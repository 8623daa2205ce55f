name: Places follow the order of finishing, not the seats
players:
  - {name: Jane, square: 90}
  - {name: Ben, square: 94}
  - {name: Amy, square: 50}
  - {name: Raj, square: 97}
snakes: {}
rolls: [5, 2, 2, 3, 2, 4, 1, 3]
