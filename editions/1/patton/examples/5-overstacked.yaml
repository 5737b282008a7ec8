title: Three units in a hex break the limit
scenario: drill
pieces:
  rifle1: {at: 0401}
  rifle2: {at: 0401}
  sapper: {at: 0301}
  tank1: {at: 0303, exhausted: true}
state: {supply_points: 1}
steps:
  - do: enter(sapper, @0401)
  - {do: resupply(tank1), stops: invariant}
