name: With no rolls the game pauses at once
players: [Jane, Ben]
snakes: {}
rolls: []
