title: A thin garrison
about: The march on Saltby, against about half of Red's foot and militia. This is the more even game.
scenario: demo
pieces:
  rf: {count: 3}
  rm: {count: 3}
