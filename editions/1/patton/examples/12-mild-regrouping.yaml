title: With mild regrouping, R is not D
scenario: drill
options: [mild_regrouping]
pieces:
  tank1: {at: 0303, order: regrouping}
  tank2: {at: 0304, order: disrupted}
  scout: {at: 0305, order: regrouping, exhausted: true}
  hq: {at: 0306, order: regrouping}
steps:
  - expect:
      "{can_receive(u) for u in {tank1, tank2, hq}}": [true, false, true]
      "{can_move(u) for u in {tank1, tank2}}": [true, false]
      "{defence(u) for u in {tank1, tank2}}": [7, 4]
      "{exchange_value(u) for u in {tank1, tank2}}": [7, 4]
      "{can_force_march(u) for u in {tank1, tank2, scout, hq}}": [true, false, false, false]
      has_zone(tank1): false
      can_attack(tank1): false
    cites: [mild regrouping]
