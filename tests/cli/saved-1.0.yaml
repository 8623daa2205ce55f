seed: 7
rules:
  preset: assignment
  start: 1
  sixes: again
  overshoot: stay
  knock_back: true
  items: true
  ends: all-but-one
  die: 6
players:
  - {name: "Jane", colour: red, square: 1, biscuits: 0, sticks: 0}
  - {name: "Ben", colour: green, square: 1, biscuits: 0, sticks: 0}
squares: 100
snakes: {21: 4, 33: 24, 43: 17, 55: 46, 60: 39, 70: 48, 88: 73, 99: 59}
ladders: {7: 29, 22: 57, 30: 50, 36: 78, 51: 71, 67: 90, 77: 83, 86: 92}
biscuits: [23, 75]
sticks: [13, 64]
rolls: [3, 5, 5, 4, 4, 4, 4, 4, 2, 3, 2, 6]
