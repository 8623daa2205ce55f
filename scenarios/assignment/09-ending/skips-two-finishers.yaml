name: Two finished players in a row are skipped
players:
  - Jane
  - {name: Ben, square: 98}
  - {name: Amy, square: 97}
  - {name: Raj, square: 10}
snakes: {}
rolls: [1, 2, 3, 4, 5, 1, 2]
