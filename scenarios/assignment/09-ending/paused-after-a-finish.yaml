name: A paused game lists a finished player in seat order
players: [Jane, {name: Ben, square: 98, biscuits: 1}, {name: Amy, square: 50}]
snakes: {}
rolls: [1, 2, 3, 4]
