name: A name may hold a space or an apostrophe
players: [Mary Ann, O'Neil]
snakes: {}
rolls: [3, 4, 2]
