name: Those who choose no colour take the free ones
players: [{colour: green}, {name: Zoë}, {}, {colour: red}]
snakes: {}
rolls: [1, 2, 3, 4]
