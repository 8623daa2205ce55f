name: Under basic, one may play alone
rules: basic
players: [{name: Jane, square: 95}]
snakes: {}
rolls: [6, 5]
