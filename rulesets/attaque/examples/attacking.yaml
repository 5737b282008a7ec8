title: An attack shows both pieces, and the lower is taken
map: field
pieces:
  red_colonel: {kind: Piece, side: red, rank: colonel, at: "0106"}
  red_captain: {kind: Piece, side: red, rank: captain, at: "0905"}
  red_sergeant: {kind: Piece, side: red, rank: sergeant, at: "0405"}
  blue_lieutenant: {kind: Piece, side: blue, rank: lieutenant, at: "0104"}
  blue_captain: {kind: Piece, side: blue, rank: captain, at: "0904"}
  blue_brigadier: {kind: Piece, side: blue, rank: brigadier, at: "0404"}
  blue_scout: {kind: Piece, side: blue, rank: scout, at: "0205"}
steps:
  - title: The colonel moves up, and takes the lieutenant in front of him
    do: move(red_colonel, @0105)
    choices: ["attack(red_colonel, blue_lieutenant)"]
    saw:
      - after: outcome
        expect: {it: won, "sees(blue, red_colonel)": true, "sees(red, blue_lieutenant.rank)": true}
    expect: {red_colonel.at: "0105", blue_lieutenant.at: none, blue_lieutenant.taken: true}
  - title: The scout beside him is not in front
    do: attack(red_colonel, blue_scout)
    refused: [attack]
  - title: Of equals, both fall
    do: attack(blue_captain, red_captain)
    expect: {it: both_fall, red_captain.taken: true, blue_captain.taken: true}
  - title: The lower attacker falls alone
    do: attack(red_sergeant, blue_brigadier)
    expect: {it: lost, red_sergeant.taken: true, blue_brigadier.taken: false}
  - {do: "attack(red_sergeant, blue_brigadier)", refused: [attack]}
