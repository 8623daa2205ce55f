players: [Ana, Ben]
rules: basic
