name: Many points do not beat an earlier finish
players:
  - {name: Jane, square: 50, biscuits: 9, sticks: 9}
  - {name: Ben, square: 98}
  - {name: Amy, square: 97, biscuits: 5}
snakes: {}
rolls: [1, 2, 3]
