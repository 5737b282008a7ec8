title: Cover and grain weaken a tank's machine gun
scenario: proving-ground
options: [stand_ins]
places:
  D5: {terrain: grain}
  D4: {terrain: building}
pieces:
  t34: {ife: 2}
  grenadiers: {at: D4}
steps:
  - title: At 4 + 2 firepower a 3 is a K. Here 3 + 2 + 1 is only a morale check, passed on 7
    do: fire_small_arms(t34, grenadiers)
    dice: [1, 2, 3, 4]
    saw: [small_arms_modifiers: 3, "fire_effect(6, 6)": MC]
    expect: {grenadiers.size: squad}
