title: "The published rules: duds, HE, machine guns and shock"
scenario: proving-ground
options: [rulebook]
pieces:
  t34: {shock: unconfirmed_kill}
  cramped: {counter: medium_tank, at: B6, mounting: one_man_turret}
steps:
  - expect:
      damage(11, 19, turret, AP): wreck
      damage(12, 19, turret, AP): no_effect
      damage(12, 12, turret, AP): no_effect
      damage(12, 11, turret, HE): no_effect
      damage(8, 7, turret, AP): possible_shock
      damage(8, 7, turret, HE): shock
      damage(8, 7, hull, HE): immobilization
      damage(9, 7, hull, HE): no_effect
      damage(6, 7, hull, MG): wreck
      damage(7, 7, hull, MG): crew_stunned
      damage(8, 7, hull, MG): no_effect
  - title: A shocked vehicle does nothing
    expect:
      can_fire(t34): false
      can_interdict(t34): false
      can_fight(t34): false
      can_fire(tiger) and can_interdict(tiger) and can_fight(tiger): true
  - {do: "suffer(cramped, crew_stunned)", expect: {cramped.stunned: STUN}}
  - {do: disable_gun(tiger), expect: {tiger.recalled: true, next_stun(tiger): stun}}
  - {do: "fire(tiger, t34, VTT, AP)", refused: more recalls}
