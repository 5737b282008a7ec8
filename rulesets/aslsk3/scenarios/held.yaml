title: The house is held
about: The village, with the German leader and a squad already in the house. This is the more even game.
assumed: Made up, to show the vehicle rules in play.
scenario: demo
pieces:
  pioneers: {at: F4}
  sergeant: {at: F4}
