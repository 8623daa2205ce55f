name: Four sixes in a row are four moves
players: [Jane, Ben]
snakes: {}
rolls: [6, 6, 6, 6, 2, 3]
