name: A chain that ends on 100 finishes
players: [{name: Jane, square: 90}, Ben]
snakes: {93: 70}
ladders: {70: 100}
rolls: [3]
