name: Players without names go by their colours
players: 4
snakes: {}
rolls: [4, 3, 2, 1, 1]
