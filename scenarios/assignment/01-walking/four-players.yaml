name: Four players move in seat order
players: [Jane, Ben, Amy, Raj]
snakes: {}
rolls: [1, 2, 3, 4, 5, 5, 5, 5, 4, 4]
