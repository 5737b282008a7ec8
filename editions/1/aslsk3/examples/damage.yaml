title: Each result of the DR to kill
scenario: proving-ground
pieces:
  t34: {moving: true, exposed: true}
steps:
  - expect:
      damage(8, 9, hull, AP): wreck
      damage(9, 9, hull, AP): immobilization
      damage(9, 9, turret, AP): shock
      damage(10, 9, hull, AP): possible_shock
      damage(11, 9, hull, AP): no_effect
      damage(12, 19, hull, AP): wreck
  - title: 11 against a final kill number of 20 - 11 does nothing
    do: to_kill(tiger, t34, AP, hull, normal)
    dice: [5, 6]
    expect: {it: no_effect, t34.moving: true, can_move(t34): true}
  - title: 9 immobilizes, but the tank fights on
    do: to_kill(tiger, t34, AP, hull, normal)
    dice: [4, 5]
    expect:
      t34.immobilized: true
      t34.moving: false
      t34.spent: 0
      t34.exposed: true
      can_move(t34): false
      can_fire(t34): true
    cites: [7.10 immobilized]
