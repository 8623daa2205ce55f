name: Staying on an item does not pick it up
players: [{name: Jane, square: 97}, {name: Ben, square: 98}]
biscuits: [97]
sticks: [98]
rolls: [5, 4]
