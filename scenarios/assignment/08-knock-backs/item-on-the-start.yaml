name: An item on square 1 is not given to a player knocked back to it
players: [{name: Jane, square: 20}, {name: Ben, square: 23}]
biscuits: [1]
rolls: [3, 2]
