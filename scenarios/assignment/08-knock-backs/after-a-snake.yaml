name: The knock-back is on the tail, not on the head
players:
  - {name: Jane, square: 12}
  - {name: Ben, square: 16}
  - {name: Amy, square: 6}
snakes: {16: 6}
rolls: [4, 1, 2]
