title: To-hit numbers, modifiers and the place that is hit
scenario: proving-ground
pieces:
  veteran: {counter: heavy_tank, at: B2, exposed: true, gun: 75L}
  captured: {counter: heavy_tank, at: F2, gun: 75L, red_numbers: true}
  italian: {counter: heavy_tank, at: G2, gun: 75L, nation: italy}
  t34: {moving: true}
steps:
  - title: Black and red numbers
    expect:
      to_hit_number(veteran, VTT, AP, 7): 9
      to_hit_number(captured, VTT, AP, 7): 8
      to_hit_number(italian, VTT, AP, 7): 8
      to_hit_number(t34, VTT, AP, 7): 8
      to_hit_number(veteran, ATT, HE, 7): 7
    cites: [red numbers]
  - title: Only a closed hatch counts here, since this is not first fire
    expect:
      to_hit_modifiers(tiger, t34, VTT): 1
      to_hit_modifiers(veteran, t34, VTT): 0
    not_cites: [case 24]
  - title: Equal dice strike the hull
    expect:
      hit_location(3, 4): turret
      hit_location(4, 4): hull
      hit_location(5, 4): hull
  - title: Target types and their ammunition
    expect:
      target_types(t34): [VTT, ATT]
      target_types(rifles): [ITT, ATT]
      ammunition(tiger, VTT): [AP]
      ammunition(tiger, ATT): [HE]
  - do: fire(tiger, rifles, VTT, AP)
    refused: 3.2.4 target types
  - title: The chart for the infantry target type is not known
    do: fire(tiger, rifles, ITT, HE)
    stops: unknown
