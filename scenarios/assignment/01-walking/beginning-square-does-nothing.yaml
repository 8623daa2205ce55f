name: The square a player begins on has no effect
players:
  - {name: Jane, square: 16}
  - {name: Ben, square: 20}
  - {name: Amy, square: 30}
  - {name: Raj, square: 40}
snakes: {16: 6}
ladders: {20: 50}
biscuits: [30]
sticks: [40]
rolls: [1, 2, 3, 4]
