title: Patton supplies the units in his hex, of any formation
scenario: drill
options: [patton]
state: {supply_points: 1}
pieces:
  patton: {at: 0504}
  tank1: {at: 0504, exhausted: true}
  stray: {at: 0504}
  tank2: {at: 0505}
steps:
  - do: check_supply(US)
    expect: {tank1.supplied: true, stray.supplied: true, tank2.supplied: false}
    cites: [11.3.2]
  - {do: resupply(tank1), expect: {tank1.exhausted: false}}
  - title: Not when he is cut off.
    do: enter(gren1, @0101)
    expect: {traces_supply(tank1): false}
