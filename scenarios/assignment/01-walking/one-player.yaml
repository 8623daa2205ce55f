name: A lone player walks by each roll
players: [Jane]
snakes: {}
rolls: [1, 2, 3, 4, 5]
