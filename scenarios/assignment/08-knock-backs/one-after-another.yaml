name: A player who knocked back can be knocked back in turn
players:
  - {name: Jane, square: 29}
  - {name: Ben, square: 27}
  - {name: Amy, square: 30}
  - {name: Raj, square: 30}
snakes: {}
rolls: [1, 3, 1, 2, 3]
