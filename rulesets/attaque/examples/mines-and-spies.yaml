title: Mines, sappers and the spy
map: field
pieces:
  red_commander: {kind: Piece, side: red, rank: commander}
  red_sapper: {kind: Piece, side: red, rank: sapper}
  blue_mine: {kind: Piece, side: blue, rank: mine}
  blue_spy: {kind: Piece, side: blue, rank: spy}
steps:
  - {expect: {"outcome(red_commander, blue_mine)": lost}, cites: [mines]}
  - {expect: {"outcome(red_sapper, blue_mine)": won}, not_cites: [mines]}
  - {expect: {"outcome(blue_spy, red_commander)": won}, cites: [spy]}
  - {expect: {"outcome(red_commander, blue_spy)": won}, not_cites: [spy]}
  - {expect: {"outcome(blue_spy, red_sapper)": lost}, not_cites: [spy]}
