title: A stun lasts for the player turn, and leaves its mark
scenario: proving-ground
pieces:
  t34: {moving: true, exposed: true}
  grenadiers: {at: D4}
steps:
  - title: A pin check does nothing to a crew
    do: crew_under_fire(t34, PTC)
    expect: {t34.stunned: none}
  - title: The crew passes its check on 8
    do: crew_under_fire(t34, MC)
    dice: [4, 4]
    expect: {t34.stunned: none, t34.exposed: true}
  - title: 4 firepower and a DR of 6 call for another, which it fails on 11
    do: fire_small_arms(grenadiers, t34)
    dice: [3, 3, 5, 6]
    expect:
      t34.stunned: stun
      t34.exposed: false
      t34.moving: false
      can_turn(t34): false
      can_fire(t34): false
      can_interdict(t34): false
      can_fight(t34): false
      can_move(t34): false
      can_expose(t34): false
      next_stun(t34): STUN
  - do: fire(t34, tiger, VTT, AP)
    refused: 7.10 stun
  - do: end_player_turn()
    expect:
      t34.stunned: none
      t34.recalled: false
      tiger.shaken: false
      can_fire(t34): true
      can_interdict(t34): true
      can_stop(t34): true
  - title: From now on it adds 1, besides the 1 to hit for being buttoned up
    expect:
      to_hit_modifiers(t34, tiger, VTT): 2
      small_arms_modifiers(t34, grenadiers): 1
      combat_modifiers(t34, grenadiers): 1
      morale_modifiers(t34): 1
      small_arms_modifiers(tiger, rifles): 0
      morale_modifiers(rifles): 0
    cites: [7.10 shaken]
