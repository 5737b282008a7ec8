title: Each side sets up in secret, in its own four rows
map: field
pieces:
  red_flag: {kind: Piece, side: red, rank: flag}
  red_spy: {kind: Piece, side: red, rank: spy}
  red_scout: {kind: Piece, side: red, rank: scout}
  blue_flag: {kind: Piece, side: blue, rank: flag}
steps:
  - expect:
      count(home(red)): 36
      count(home(blue)): 36
      "@0107 in home(red)": true
      "@0104 in home(blue)": true
      army(red): [red_flag, red_spy, red_scout]
  - {do: "deploy(red, red_flag, @0106)", refused: [set-up]}
  - do: deploy(red, red_flag, @0110)
    seen_by: {deploy: [red]}
    expect:
      red_flag.at: "0110"
      sees(red, red_flag.rank): true
      sees(blue, red_flag.rank): false
      sees(blue, red_flag): false
      sees(blue, red_flag.at): true
    cites: [backs]
  - {do: "deploy(red, red_spy, @0110)", refused: [set-up]}
  - do: set_up(red)
    choices: ["deploy(red, red_spy, @0510)", "deploy(red, red_scout, @0507)"]
    expect: {waiting(red): [], waiting(blue): [blue_flag]}
