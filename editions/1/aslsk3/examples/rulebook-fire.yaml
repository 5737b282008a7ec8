title: "The published rules: size, dense grain, terrain and turning to fire"
scenario: proving-ground
options: [rulebook, stand_ins]
places:
  A2: {terrain: grain}
  A3: {terrain: grain}
  A4: {terrain: grain}
  A5: {terrain: grain}
  A6: {terrain: grain}
  A7: {terrain: grain}
  F6: {terrain: building}
pieces:
  t34: {at: D2, came_from: C3}
  large: {counter: medium_tank, at: D6, size: -1}
  housed: {counter: medium_tank, at: F6}
state: {phase: movement_phase, month: 6}
steps:
  - expect:
      to_hit_modifiers(tiger, large, VTT): 0
      to_hit_modifiers(tiger, rifles, ITT): 1
      in_sight(@A1, @A7): true
      in_sight(@A1, @A8): false
      area_modifiers(housed, normal): 2
      area_modifiers(housed, critical): 0
  - do: fire(tiger, t34, VTT, AP)
    dice: [6, 6]
    expect: {tiger.turret_heading: 7}
    cites: [turning to meet]
