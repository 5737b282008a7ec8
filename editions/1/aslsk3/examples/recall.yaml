title: A recalled tank makes for its own edge
scenario: proving-ground
pieces:
  t34: {at: D7, recalled: true, hull_heading: 5, turret_heading: 5, fired: true}
  tiger: {fired: true}
  stuck: {counter: medium_tank, at: A6, recalled: true, immobilized: true}
state: {phase: movement_phase}
steps:
  - expect:
      hexes_from_home(allies, @D7): 2
      must_withdraw(t34): true
      must_withdraw(stuck): false
      must_withdraw(tiger): false
      overdue(t34): true
  - title: Not away from it
    do: move(t34, @D6)
    refused: 7.10 recall
  - title: Nor along it
    do: move(t34, @E7)
    refused: 7.10 recall
  - do: move(t34, @D8)
  - do: leave(t34)
    refused: withdrawal
  - title: Nobody else moves until it has gone as far as it can
    do: move(rifles, @G8)
    refused: withdrawal
  - do: move(t34, @D9)
  - title: It stays in Motion
    do: end_move()
    expect: {t34.moving: true}
  - do: leave(t34)
    expect: {t34.at: none}
