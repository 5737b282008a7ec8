title: First fire within a hex needs the crossed hexside in the covered arc
scenario: proving-ground
options: [stand_ins]
pieces:
  t34: {at: D2, came_from: D3, moving: true}
  flanker: {counter: medium_tank, at: D2, came_from: C3, moving: true}
state:
  phase: movement_phase
  mp_in_sight: {tiger: {t34: 4, flanker: 4}}
steps:
  - do: fire(tiger, flanker, VTT, AP)
    refused: 3.2.4 same hex
  - title: 7 + 3 hits, and the kill number is 21 less a front of 11
    do: fire(tiger, t34, VTT, AP)
    dice: [4, 3, 4, 5]
    saw: [final_kill_number: 10]
    expect: {it: wreck}
