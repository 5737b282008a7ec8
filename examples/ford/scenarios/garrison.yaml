title: A full garrison
about: The crossing, with the town's garrison at full strength. This is the more even game.
scenario: crossing
pieces:
  r2: {reduced: false}
