name: Resting on a fed snake knocks back there, not on its tail
players:
  - {name: Jane, square: 12, biscuits: 1}
  - {name: Ben, square: 16}
  - {name: Amy, square: 6}
snakes: {16: 6}
rolls: [4, 2, 1, 1]
