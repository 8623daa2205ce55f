name: Every item held is a point, for every player
players:
  - {name: Jane, square: 97, biscuits: 2, sticks: 1}
  - {name: Ben, biscuits: 1, sticks: 3}
snakes: {}
rolls: [3]
