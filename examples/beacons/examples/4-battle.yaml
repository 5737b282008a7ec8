title: A battle at the bridge
scenario: demo
pieces:
  west_knights: {at: bridge}
  west_decoy: {at: bridge}
  east_archers: {at: bridge}
  east_knights: {at: fen}
steps:
  - title: >-
      The knights hit with 3 but not 4, and the decoy with 1. The archers, still at full strength,
      hit with 1 and 2. West's first hit falls on the knights, and West gives the second to the decoy
    do: battle(@bridge)
    dice: [3, 4, 1, 1, 2, 3]
    choices: [west_decoy]
    expect:
      east_archers.steps: 1
      west_knights.steps: 1
      west_knights.at: bridge
      west_decoy.at: none
      sees(west, east_archers.steps): true
      sees(west, east_knights.steps): false
    cites: [4.1, 4.2, 4.3]
  - title: A fallen block stays face up
    set: {west_decoy.in_battle: false, west_knights.in_battle: false}
    expect: {"sees(east, west_decoy)": true, "sees(east, west_knights)": false}
  - title: Both fire before either falls
    do: battle(@bridge)
    dice: [1, 1]
    expect: {west_knights.at: none, east_archers.at: none}
  - title: Hits beyond the last step are lost
    set: {west_spears.at: fen, west_spears.steps: 1}
    do: battle(@fen)
    dice: [6, 1, 1]
    expect: {west_spears.steps: 0, east_knights.steps: 2}
