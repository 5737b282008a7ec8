title: Supply points refit exhausted units that can receive them
scenario: drill
state: {supply_points: 2}
pieces:
  hq: {at: 0303, exhausted: true}
  tank1: {at: 0304, exhausted: true}
  tank2: {at: 0305, exhausted: true, supplied: false}
  scout: {at: 0306, exhausted: true, order: disrupted}
  rifle1: {at: 0303}
steps:
  - {do: resupply(rifle1), refused: 6.3.1}
  - {do: resupply(tank2), refused: 6.2}
  - {do: resupply(scout), refused: 6.3.2}
  - {do: resupply(tank1), expect: {strength(tank1): 7, supply_points: 1}}
  - {do: resupply(hq), expect: {hq.exhausted: false, supply_points: 0}}
  - do: exhaust(tank1)
  - {do: resupply(tank1), refused: refit}
