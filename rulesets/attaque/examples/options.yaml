title: With both options, a piece attacks to its side and stays face up
map: field
options: [any_side, stay_shown]
pieces:
  red_colonel: {kind: Piece, side: red, rank: colonel, at: "0105"}
  blue_scout: {kind: Piece, side: blue, rank: scout, at: "0205"}
steps:
  - do: attack(red_colonel, blue_scout)
    expect: {it: won, "sees(blue, red_colonel)": true}
    cites: [any side, stay shown]
