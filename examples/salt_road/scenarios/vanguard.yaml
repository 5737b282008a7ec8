title: The vanguard
about: The march on Saltby, with half of Blue's foot left behind. This is the more even game.
scenario: demo
pieces:
  bf: {count: 5}
