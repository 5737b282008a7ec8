title: First fire interrupts a move, hex by hex
scenario: proving-ground
options: [stand_ins]
places:
  D7: {terrain: woods}
  E7: {terrain: woods}
pieces:
  t34: {at: D6}
  second: {counter: medium_tank, at: B6, movement: 4}
  rifles: {at: D1}
state: {phase: movement_phase}
steps:
  - title: Starting, two corners of turning, and woods
    expect: {"step_cost(t34, @D7)": 7, "step_cost(rifles, @D7)": 2}
  - {do: "move(rifles, @D2)", refused: movement}
  - title: The Tiger holds its fire at 2 MP
    do: move(t34, @D5)
    choices: [pass]
    expect: {"mp_in_sight(tiger, t34)": 2, "to_hit_modifiers(tiger, t34, VTT)": 5}
  - title: At 3 MP it hits with 6 + 4, and a 9 stops the T-34 for good
    do: move(t34, @D4)
    choices: ["fire(tiger, t34, VTT, AP)"]
    dice: [3, 3, 4, 5]
    expect: {t34.at: D4, t34.immobilized: true}
  - {do: "move(t34, @D3)", refused: 7.10 immobilized}
  - {do: "move(second, @C6)", expect: {second.spent: 2}}
  - title: It has 2 MP left, and the way south needs two corners and a hex
    do: move(second, @C7)
    refused: movement
  - do: move(second, @D6)
    expect: {second.spent: 4, second.hull_heading: 3, second.turret_heading: 3}
  - title: Once another unit moves, its own move is over
    do: move(rifles, @C1)
    choices: [pass]
    expect: {second.moving: false}
  - {do: "move(second, @E6)", refused: movement}
