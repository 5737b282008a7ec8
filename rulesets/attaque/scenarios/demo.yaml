title: The whole game
about: Each side sets up its 36 pieces in secret, and then tries to take the other's flag.
map: field
pieces:
  red_commander: {kind: Piece, side: red, rank: commander}
  red_brigadier: {kind: Piece, side: red, rank: brigadier}
  red_colonel: {kind: Piece, side: red, rank: colonel, count: 2}
  red_commandant: {kind: Piece, side: red, rank: commandant, count: 2}
  red_captain: {kind: Piece, side: red, rank: captain, count: 4}
  red_lieutenant: {kind: Piece, side: red, rank: lieutenant, count: 4}
  red_sergeant: {kind: Piece, side: red, rank: sergeant, count: 4}
  red_sapper: {kind: Piece, side: red, rank: sapper, count: 4}
  red_scout: {kind: Piece, side: red, rank: scout, count: 8}
  red_spy: {kind: Piece, side: red, rank: spy}
  red_mine: {kind: Piece, side: red, rank: mine, count: 4}
  red_flag: {kind: Piece, side: red, rank: flag}
  blue_commander: {kind: Piece, side: blue, rank: commander}
  blue_brigadier: {kind: Piece, side: blue, rank: brigadier}
  blue_colonel: {kind: Piece, side: blue, rank: colonel, count: 2}
  blue_commandant: {kind: Piece, side: blue, rank: commandant, count: 2}
  blue_captain: {kind: Piece, side: blue, rank: captain, count: 4}
  blue_lieutenant: {kind: Piece, side: blue, rank: lieutenant, count: 4}
  blue_sergeant: {kind: Piece, side: blue, rank: sergeant, count: 4}
  blue_sapper: {kind: Piece, side: blue, rank: sapper, count: 4}
  blue_scout: {kind: Piece, side: blue, rank: scout, count: 8}
  blue_spy: {kind: Piece, side: blue, rank: spy}
  blue_mine: {kind: Piece, side: blue, rank: mine, count: 4}
  blue_flag: {kind: Piece, side: blue, rank: flag}
