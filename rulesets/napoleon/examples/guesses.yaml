title: Where a result rests on a reading of ours
map: europe
pieces:
  f1: {counter: french,  at: france, forced: true}
  b1: {counter: british, at: atlantic}
  r1: {counter: russian, at: russia}
  r2: {counter: russian, at: france}
state: {active: russia}
steps:
  - {expect: {"unit_dice(russia, face_up)": 1}, cites: [active ally]}
  - {expect: {"unit_dice(prussia, face_up)": 1}, not_cites: [active ally]}
  - {expect: {allowance(r1): 1}, cites: [allowance], not_cites: [march limit]}
  - {expect: {allowance(f1): 3}, cites: [march limit]}
  - {expect: {by_sea(r1): [baltic]}, cites: [allied fleets]}
  - {expect: {"@britain in by_sea(f1)": true}, not_cites: [allied fleets]}
  - {expect: {surrenders(france): false}, cites: [unbroken]}
  - {expect: {"distance_home(france, @russia)": 4}, cites: [overland for all]}
  - {expect: {"distance_home(austria, @rhine)": 1}, not_cites: [overland for all]}
  - set: {active: britain}
    do: move(b1, @britain)
    expect: {b1.sailed: false}
    cites: [landing]
  - set: {war_state(austria): peace}
    do: activate(austria)
    dice: [3]
    expect: {war_state(austria): at_war}
    cites: [declaring war]
