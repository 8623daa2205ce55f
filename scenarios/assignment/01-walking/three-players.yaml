name: Three players move in seat order
players: [Jane, Ben, Amy]
snakes: {}
rolls: [1, 2, 3, 4, 4, 4, 3]
