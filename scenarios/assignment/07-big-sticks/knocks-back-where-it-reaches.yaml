name: The stick skips a player on the top and knocks back the one it reaches
players:
  - {name: Jane, sticks: 1}
  - {name: Ben, square: 30}
  - {name: Amy, square: 40}
ladders: {4: 30}
rolls: [3, 2, 1, 1]
