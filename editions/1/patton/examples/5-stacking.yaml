title: A move may pass through a full hex but not end there
scenario: drill
pieces:
  rifle1: {at: 0301}
  rifle2: {at: 0401}
  sapper: {at: 0401}
  tank1: {at: 0901}
  tank2: {at: 0101}
  scout: {at: 1301}
  stray: {at: 1301}
steps:
  - {do: "move(rifle1, @0401)", refused: 5.1.4, cites: [each move]}
  - title: Six hexes of road take all six points, so there is no way round the full hex.
    do: move(rifle1, @0901)
    expect: {rifle1.at: 0901, room(@0901): 0, room(@0301): 2}
    cites: [5.1.1]
    not_cites: [each move]
  - {do: "force_march(tank2, @1301)", refused: 5.1.4}
