title: A player turn runs through its five phases
scenario: drill
pieces:
  hq: {at: 0304}
  tank1: {at: 0404, exhausted: true}
  rifle1: {at: 0305, order: disrupted}
  gren1: {at: 0704}
steps:
  - title: Refitted to 7, the tank attacks a defender shelled down to 2. That is 3:1, and a 6 is DE.
    do: player_turn(US)
    choices: [resupply(tank1), "bombard(@0704, 4)", "move(tank1, @0604)", pass, attack(@0704)]
    dice: [3, 6]
    expect: {gren1.eliminated: true, tank1.at: 0704, tank1.exhausted: true, rifle1.order: steady}
    cites: [sequence, supply, support, movement, combat, recovery]
