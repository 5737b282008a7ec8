title: Where a result rests on a reading of ours
map: field
pieces:
  red_colonel: {kind: Piece, side: red, rank: colonel, at: "0105"}
  red_mine: {kind: Piece, side: red, rank: mine, at: "0205"}
  red_flag: {kind: Piece, side: red, rank: flag}
  blue_scout: {kind: Piece, side: blue, rank: scout, at: "0104"}
  blue_spy: {kind: Piece, side: blue, rank: spy, at: "0204"}
state: {quiet_turns: 50}
steps:
  - do: scatter(red)
    seen_by: {piece: [red]}
    choices: [red_flag]
    expect: {red_flag.at: "0107"}
    cites: [scatter]
  - {do: scatter(red), refused: [scatter]}
  - {do: "charge(red_mine, blue_spy)", refused: [standing attack]}
  - do: charge(red_colonel, blue_scout)
    expect:
      red_colonel.at: "0105"
      quiet_turns: 0
      sees(blue, red_colonel): false
      sees(red, blue_scout): true
    cites: [standing attack, after the fight, taken, quiet game]
  - {do: "charge(blue_scout, red_colonel)", refused: [standing attack]}
  - set: {quiet_turns: 198}
    do: take_turn(red)
    choices: ["move(red_colonel, @0106)"]
    expect: {quiet_turns: 199}
  - do: take_turn(blue)
    choices: ["move(blue_spy, @0203)"]
    victory: none
