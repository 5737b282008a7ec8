title: A whole game, in which one regiment takes three towns
map: marches
pieces:
  bh_1: {counter: horse, side: blue}
  rm: {counter: militia, side: red, count: 3}
steps:
  - do: play()
    dice: [1, 5, 5, 4, 1, 1]  # fair, rain, mud, rain, fair, fair
    choices: [
      "deploy(rm_1, @1301)", "deploy(rm_2, @1301)", "deploy(rm_3, @1302)", "deploy(bh_1, @0404)",
      # Red stacks three units in 1301, and may not stop until one has left.
      "move(bh_1, @0704)", "move(rm_3, @1301)", "move(rm_1, @1401)", pass,
      "move(bh_1, @0905)", pass,
      "move(bh_1, @0908)", pass,
      pass, pass, pass, pass, pass, pass,
    ]
    expect: {weather: fair, points(blue): 12, count(towns(blue)): 5}
    victory: blue
