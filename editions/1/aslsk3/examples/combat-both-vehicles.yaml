title: With vehicles on both sides, the player whose turn it is attacks first
scenario: proving-ground
pieces:
  t34: {at: D2}
  rifles: {at: D2}
steps:
  - expect:
      first_to_attack(@D2, axis): axis
      first_to_attack(@D2, allies): allies
  - title: A player who holds back has finished, and the other goes on
    do: close_combat(@D2, allies, none)
    choices:
      - pass
      - attack_infantry(tiger, rifles)
      - [CMG]
      - attack_infantry(tiger, rifles)
      - [close_defence]
    dice: [5, 5, 4, 4]
    expect: {rifles.size: half_squad}
