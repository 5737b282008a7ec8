title: A player who cannot move has lost
map: field
pieces:
  red_spy: {kind: Piece, side: red, rank: spy, at: "0110"}
  red_mine: {kind: Piece, side: red, rank: mine, at: "0109"}
  red_flag: {kind: Piece, side: red, rank: flag, at: "0210"}
  blue_spy: {kind: Piece, side: blue, rank: spy, at: "0101"}
  blue_mine: {kind: Piece, side: blue, rank: mine, at: "0201"}
steps:
  - title: One who can still attack is not stuck
    set: {red_mine.at: "0102"}
    expect: {is_stuck(blue): false, is_stuck(red): false, enemy(blue): red}
  - set: {red_mine.at: "0109"}
    do: take_turn(red)
    choices: [pass]
    victory: blue
