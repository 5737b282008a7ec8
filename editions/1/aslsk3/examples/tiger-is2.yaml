title: An IS-2 that faced the same shot would be shocked
source: blog
scenario: tiger
pieces:
  t34: {at: none}
  is2: {counter: is_2, at: vN5, hull_heading: 3, turret_heading: 3, moving: true}
state:
  mp_in_sight: {tiger: {is2: 3}}
steps:
  - do: shoot(tiger, is2, VTT, AP)
    dice: [1, 2, 6, 3]
    saw: [facing_hit: front, armour: 18, final_kill_number: 9]
    expect: {it: shock, is2.shock: shocked, is2.moving: false, is2.wrecked: false}
    cites: [7.9 boxed, 7.10 equal, 7.10 shock]
