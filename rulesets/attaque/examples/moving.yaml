title: Most pieces go one square, scouts run, and mines stay put
map: field
pieces:
  red_captain: {kind: Piece, side: red, rank: captain, at: "0307"}
  runner: {kind: Piece, side: red, rank: scout, at: "0407"}
  red_mine: {kind: Piece, side: red, rank: mine, at: "0110"}
  red_flag: {kind: Piece, side: red, rank: flag, at: "0910"}
  fallen: {kind: Piece, side: red, rank: colonel, taken: true}
  picket: {kind: Piece, side: blue, rank: sergeant, at: "0403"}
steps:
  - expect:
      sorted(moves(red_captain)): ["0207", "0308"]
      count(moves(runner)): 11
    cites: [lakes, scouts]
  - {do: "move(red_captain, @0306)", refused: [lakes]}
  - {do: "move(red_mine, @0109)", refused: [fixed]}
  - {do: "move(red_flag, @0909)", refused: [fixed]}
  - {do: "move(fallen, @0909)", refused: [move]}
  - {do: "move(runner, @0402)", refused: [scouts]}
  - do: move(runner, @0405)
    expect: {runner.at: "0405"}
  - set: {runner.at: "0408"}
    expect: {"@0108 in moves(runner)": true}
