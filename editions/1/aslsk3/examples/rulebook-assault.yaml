title: "The published rules: infantry against a tank"
scenario: proving-ground
options: [rulebook]
pieces:
  tiger: {moving: true}
  rifles: {at: D2, pinned: true}
  remnant: {counter: rifle_squad, owner: allies, nation: russia, at: D2, size: half_squad}
  captain: {counter: leader, owner: allies, nation: russia, at: D2}
  t34: {immobilized: true, shock: shocked}
  grenadiers: {at: D6}
  dazed: {counter: medium_tank, at: B6, stunned: stun}
steps:
  - expect:
      attack_value(rifles): 4
      combat_modifiers(rifles, tiger): 2
      combat_modifiers(grenadiers, t34): -1
      hits_back(tiger): true
      hits_back(dazed): false
      companions(rifles): [captain]
      companions(captain): []
  - title: The half-squad needs 3 - 2, so a DR of 2 earns the further dr
    do: assault(remnant, tiger)
    choices: [[]]
    dice: [1, 1, 5]
    expect: {it: no_effect, rolls_again(2): false}
  - title: With the captain the pinned squad needs 5 - 1 + 1 - 2, and 2 simply destroys
    do: assault(rifles, tiger)
    choices: [[captain]]
    dice: [1, 1]
    expect: {it: wreck, captain.attacked: true, attack_value(rifles): 5, companions(remnant): []}
  - title: A shocked tank cannot punish a 12
    do: assault(grenadiers, t34)
    dice: [6, 6]
    expect: {grenadiers.size: squad}
