title: A whole game, in which red walks up to the flag
map: field
pieces:
  red_scout: {kind: Piece, side: red, rank: scout}
  blue_flag: {kind: Piece, side: blue, rank: flag}
  blue_spy: {kind: Piece, side: blue, rank: spy}
steps:
  - do: play()
    choices:
      - deploy(red, red_scout, @0107)
      - deploy(blue, blue_flag, @0101)
      - deploy(blue, blue_spy, @0901)
      - move(red_scout, @0103)
      - move(blue_spy, @0902)
      - move(red_scout, @0102)
      - attack(red_scout, blue_flag)
    victory: red
    cites: [victory, turns]
