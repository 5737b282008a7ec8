title: Reinforcements enter zones, but not occupied hexes
scenario: drill
state: {turn: 2}
pieces:
  tank1: {arrives: 2, entry: [0101, 0104, 0107]}
  tank2: {arrives: 2, entry: [0101, 0104, 0107]}
  scout: {arrives: 3, entry: [0101]}
  gren1: {at: 0104}
  gren2: {at: 0207}
steps:
  - {title: One hex is still free of the enemy., do: delay_reinforcements(US)}
  - {do: "reinforce(scout, @0101)", refused: reinforcements}
  - {do: "reinforce(tank1, @0104)", refused: 8.6.4}
  - {do: "reinforce(tank1, @0101)", expect: {tank1.at: 0101, can_move(tank1): true}}
  - {do: "reinforce(tank2, @0101)", refused: 8.6.4}
  - do: reinforce(tank2, @0107)
    expect: {tank2.at: 0107, can_move(tank2): false}
    cites: [8.6.3]
  - {title: A lost unit does not come back., do: eliminate(tank1), expect: {due(tank1): false}}
