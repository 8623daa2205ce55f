name: Square 6 and a climb of 6 give no extra turn
players: [Jane, Ben]
ladders: {3: 9}
rolls: [5, 2, 1, 1]
