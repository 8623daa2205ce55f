name: A player who is knocked back keeps their items
players:
  - {name: Jane, square: 20}
  - {name: Ben, square: 23, biscuits: 1, sticks: 1}
ladders: {3: 40}
rolls: [3, 2, 1, 1]
