title: Where a result rests on a reading of ours
scenario: drill
options: [patton]
pieces:
  patton: {at: 0401}
  stray: {at: 0401}
  hq: {at: 0103, order: disrupted}
  rifle1: {at: 0104}
  tank1: {at: 1004}
  gren1: {at: 1104}
  tank2: {at: 0307}
  gren2: {at: 0407}
  panzer: {at: 0701}
  scout: {entry: [0701], delayed_to: 1}
steps:
  - {expect: {traces_supply(stray): true}, cites: [supplied by Patton]}
  - {expect: {traces_supply(rifle1): false}, cites: [idle HQ]}
  - {expect: {entry_hexes(scout): [0601, 0801]}, cites: [nearest road]}
  - {expect: {"step_cost(patton, @0401, @0402)": 2}, cites: [Patton's going]}
  - {expect: {"step_cost(stray, @0401, @0402)": 2}, not_cites: [Patton's going]}
  - title: Nothing weakened this attack, and nobody is lost.
    do: apply(EX, {tank2}, {gren2})
    choices: [[]]
    not_cites: [exchange terrain, exchange advance, Patton stays]
  - title: This one crossed a river.
    do: apply(EX, {tank1}, {gren1})
    choices: [[tank1]]
    cites: [exchange terrain, exchange advance]
  - do: apply(AE, {stray}, {panzer})
    expect: {patton.at: 0401}
    cites: [Patton stays]
  - title: The road leads through his hex.
    do: move(panzer, @0301)
    expect: {patton.at: 0401}
    cites: [passing Patton]
  - {do: escape(patton), expect: {patton.at: 0103}, not_cites: [Patton's refuge]}
  - set: {patton.at: 0204, rifle1.at: 0203, hq.at: 0205}
    do: escape(patton)
    choices: [0205]
    cites: [Patton's refuge]
