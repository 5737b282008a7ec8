title: A unit attacks once, and a hex is attacked once
scenario: drill
pieces:
  tank1: {at: 0403}
  rifle1: {at: 0404}
  rifle2: {at: 0505, order: regrouping}
  gren1: {at: 0504}
  gren2: {at: 0402}
  sapper: {at: 0106}
  fort: {at: 0107}
steps:
  - {expect: {able(@0504): [tank1, rifle1]}}
  - title: NE at 3:2. The tank is exhausted all the same.
    do: attack(@0504)
    choices: [[tank1]]
    dice: [2]
    expect: {gren1.at: 0504, gren1.order: steady, tank1.at: 0403, tank1.exhausted: true}
    cites: [9.5, fatigue]
  - {do: attack(@0504), refused: combat}
  - {do: attack(@0402), refused: combat}
  - {title: No attack crosses water., do: attack(@0107), refused: combat}
