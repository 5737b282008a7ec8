title: Outside the Movement Phase the limit on fire within a hex does not hold
scenario: proving-ground
options: [stand_ins]
pieces:
  t34: {at: D2, came_from: C3}
steps:
  - do: fire(tiger, t34, VTT, AP)
    dice: [6, 6]
    expect: {it: miss}
