title: Area fire against a vehicle
scenario: proving-ground
steps:
  - title: Half firepower, or double on a critical hit
    expect:
      shell_firepower("88L", ITT, normal): 16
      shell_firepower("88L", ATT, normal): 8
      shell_firepower("88L", ATT, critical): 32
  - title: Where 3 is a K
    expect:
      area_damage(2, 3, hull): wreck
      area_damage(3, 3, hull): immobilization
      area_damage(4, 3, hull): immobilization
      area_damage(4, 3, turret): shock
      area_damage(5, 3, turret): no_effect
  - title: 6 + 1 hits the hull, and 3 is a K at 8 firepower
    do: fire(tiger, t34, ATT, HE)
    dice: [3, 3, 1, 2]
    expect: {it: immobilization, t34.immobilized: true}
    cites: [7.11]
    not_cites: [7.9 rear, 7.11 crew]
  - title: A critical hit, where 6 is a K. Thick armour makes 4 into 5, still a KIA
    do: fire(t34, tiger, ATT, HE)
    dice: [1, 1, 2, 2]
    saw: ["area_damage(5, 6, hull)": wreck]
    expect: {tiger.wrecked: true}
    cites: [7.11 critical, 7.11 armour]
