title: A tank that drops out of sight starts its count again
scenario: proving-ground
places:
  D4: {terrain: woods}
pieces:
  t34: {at: E6, moving: true}
state:
  phase: movement_phase
  mp_in_sight: {tiger: {t34: 5}}
steps:
  - title: One corner and one hex, and the turret turns with the hull
    do: move(t34, @D5)
    expect:
      mp_in_sight(tiger, t34): 0
      t34.spent: 2
      t34.hull_heading: 11
      t34.turret_heading: 11
