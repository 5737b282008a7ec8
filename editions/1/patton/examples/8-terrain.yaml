title: Paying for terrain, roads and rivers
scenario: drill
pieces:
  rifle1: {at: 0301}
  tank1: {at: 0404}
  gren1: {at: 0407, order: disrupted}
places:
  0401: {terrain: woods}
  0405: {terrain: swamp}
  0504: {terrain: lake}
steps:
  - expect:
      step_cost(tank1, @0301, @0401): 1
      step_cost(tank1, @0402, @0401): 4
      step_cost(rifle1, @0402, @0401): 2
      step_cost(rifle1, @1003, @1103): 4
      step_cost(tank1, @1003, @1103): 8
      step_cost(tank1, @1001, @1101): 1
      can_step(rifle1, @0404, @0405): true
      can_step(tank1, @0404, @0405): false
      can_step(rifle1, @0404, @0504): false
      can_step(rifle1, @0106, @0107): false
      can_step(rifle1, @0406, @0407): false
    cites: [8.2, terrain chart]
  - {do: "move(rifle1, @1001)", refused: 8.2}
  - {do: "move(rifle1, @0301)", refused: 8.2}
  - {do: "move(rifle1, @0901)", expect: {rifle1.at: 0901}}
  - {title: A unit moves once., do: "move(rifle1, @0801)", refused: 8.2}
