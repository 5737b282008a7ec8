title: A tank that cannot pay for its one hex is exhausted
scenario: drill
pieces:
  tank1: {at: 1004}
  tank2: {at: 1001, movement: 6}
  gren1: {at: 0904}
places:
  1104: {terrain: woods}
  1105: {terrain: swamp}
steps:
  - {title: The minimum opens no barred hex., do: "move(tank1, @1105)", refused: 8.2}
  - title: The woods, the river and leaving a zone make 11.
    do: move(tank1, @1104)
    expect: {tank1.at: 1104, tank1.exhausted: true}
    cites: [minimum]
  - title: Straight across costs 8, but the way round by the bridge only 3.
    do: move(tank2, @1102)
    expect: {tank2.exhausted: false}
