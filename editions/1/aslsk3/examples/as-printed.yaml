title: As printed, the IS-2 is both shocked and only possibly shocked
scenario: tiger
options: [as_printed]
pieces:
  t34: {at: none}
  is2: {counter: is_2, at: vN5, hull_heading: 3, turret_heading: 3, moving: true}
state:
  mp_in_sight: {tiger: {is2: 3}}
steps:
  - title: No DR is too high to have an effect
    expect:
      damage(8, 9, turret, AP): wreck
      damage(10, 9, turret, AP): possible_shock
      damage(12, 3, turret, AP): possible_shock
    cites: [7.10 as printed]
  - do: shoot(tiger, is2, VTT, AP)
    dice: [1, 2, 6, 3]
    stops: conflict
    cites: [7.10 equal, 7.10 as printed]
