{rules: {preset: basic, knock_back: true}, players: [Ana, Ben], squares: 40, snakes: {17: 5}, ladders: {7: 26}}
