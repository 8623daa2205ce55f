name: The stick skips the item on the top and takes the one it reaches
players: [{name: Jane, sticks: 1}, Ben]
ladders: {4: 30}
biscuits: [30]
sticks: [40]
rolls: [3, 3, 1]
