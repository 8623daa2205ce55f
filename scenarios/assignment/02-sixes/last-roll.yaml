name: The extra turn is announced even if no roll is left
players: [Jane, Ben]
snakes: {}
rolls: [2, 6]
