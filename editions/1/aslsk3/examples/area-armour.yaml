title: Armour and terrain change the DR of area fire
scenario: proving-ground
options: [stand_ins]
places:
  F6: {terrain: building}
pieces:
  thin: {counter: medium_tank, at: A6, front: {factor: 4}, side: {factor: 3}, rear: {factor: 3}}
  turreted:
    counter: medium_tank
    at: B6
    front: {factor: 4, mark: boxed}
    side: {factor: 3}
    rear: {factor: 3}
  housed: {counter: medium_tank, at: F6}
steps:
  - expect:
      area_modifiers(thin, normal): -1
      area_modifiers(turreted, normal): 0
      area_modifiers(t34, normal): 0
      area_modifiers(tiger, normal): 1
  - title: The building's 2 counts after the hit, not before it
    expect:
      area_modifiers(housed, normal): 2
      to_hit_modifiers(tiger, housed, ATT): 1
      to_hit_modifiers(tiger, housed, VTT): 3
