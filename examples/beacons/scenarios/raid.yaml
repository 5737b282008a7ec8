title: The raid
about: Two turns, to learn the game.
scenario: demo
state: {last_turn: 2}
