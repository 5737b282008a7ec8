title: First fire is harder the less time the target has spent in sight
scenario: proving-ground
pieces:
  t34: {moving: true}
  seen: {counter: medium_tank, at: B6, moving: true}
  parked: {counter: medium_tank, at: F6}
  glimpsed: {counter: medium_tank, at: G6, moving: true}
state:
  phase: movement_phase
  mp_in_sight: {tiger: {t34: 3, seen: 4, glimpsed: 2}}
steps:
  - expect:
      to_hit_modifiers(tiger, t34, VTT): 4
      to_hit_modifiers(tiger, seen, VTT): 3
      to_hit_modifiers(tiger, parked, VTT): 1
      to_hit_modifiers(tiger, rifles, ITT): 1
  - do: to_hit_modifiers(tiger, glimpsed, VTT)
    stops: unknown
