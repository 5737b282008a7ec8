title: Rear hits, critical hits, and boxed and circled armour
scenario: proving-ground
pieces:
  light: {counter: medium_tank, at: B6, front: {factor: 8, mark: circled}}
steps:
  - expect:
      kill_number("88LL", AP, 14, front, normal): 27
      kill_number("88LL", AP, 14, rear, normal): 28
      kill_number("88LL", AP, 14, side, critical): 54
    not_cites: [7.9 both]
  - title: With both, it is (27 + 1) x 2
    expect:
      kill_number("88LL", AP, 14, rear, critical): 56
    cites: [7.9 both]
  - title: A mark changes only the turret
    expect:
      armour(t34, side, hull): 6
      armour(t34, rear, turret): 8
      armour(t34, front, turret): 11
      armour(light, front, hull): 8
      armour(light, front, turret): 6
  - title: A DR of 2 is critical, so 11 destroys at 2 x 20 - 11
    do: fire(tiger, t34, VTT, AP)
    dice: [1, 1, 6, 5]
    saw: [final_kill_number: 29]
    expect: {it: wreck, in_play(t34): false, enemies(tiger): [rifles, light]}
    cites: [critical hit, 7.9 critical]
  - title: A wreck does nothing
    expect:
      can_move(t34): false
      can_fire(t34): false
      can_interdict(t34): false
      can_turn(t34): false
  - do: kill_number("88LL", APCR, 14, front, normal)
    stops: unknown
