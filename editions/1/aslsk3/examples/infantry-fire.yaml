title: Shells and bullets against infantry
scenario: proving-ground
options: [stand_ins]
places:
  F4: {terrain: building}
pieces:
  rifles: {at: B3}
  guards: {counter: rifle_squad, owner: allies, nation: russia, at: F4}
  far: {counter: rifle_squad, owner: allies, nation: russia, at: A8}
  captain: {counter: leader, owner: allies, nation: russia, at: A2}
steps:
  - expect:
      "{fire_effect(8, dr) for dr in {2, 3, 4, 8, 9, 10}}": [KIA, K, MC, MC, PTC, unharmed]
  - {do: "fire_small_arms(grenadiers, far)", refused: small arms}
  - {do: "fire_small_arms(rifles, tiger)", refused: small arms}
  - {do: "fire_small_arms(captain, grenadiers)", refused: small arms}
  - title: 7 + 1 hits, and 4 is a K at 16 firepower
    do: fire(tiger, rifles, ITT, HE)
    dice: [3, 4, 2, 2]
    expect: {it: hit, rifles.size: half_squad, small_arms_firepower(rifles): 2}
  - title: Area fire adds the building's 2 after the hit, which leaves a pin check
    do: shoot(tiger, guards, ATT, HE)
    dice: [3, 3, 3, 4, 4, 4]
    expect: {guards.size: squad, guards.pinned: true}
  - title: A half-squad that fails a morale check is lost
    do: fire_small_arms(grenadiers, rifles)
    dice: [3, 3, 4, 4]
    expect: {rifles.at: none}
  - {do: "fire_small_arms(grenadiers, captain)", refused: sequence}
  - {do: "take_fire(far, unharmed)", expect: {far.at: A8}}
  - {do: "take_fire(far, KIA)", expect: {far.at: none}}
