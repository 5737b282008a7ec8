title: A tank against infantry, its weapons together or apart
scenario: proving-ground
pieces:
  t34: {exposed: true, rmg: 1}
  grenadiers: {at: D6}
  rifles: {at: D2}
  closed: {counter: medium_tank, at: A6}
  light: {counter: medium_tank, at: B6, calibre: 15, ife: 6}
  heavier: {counter: medium_tank, at: C6, calibre: 16, ife: 6}
steps:
  - expect:
      ready_weapons(t34): [AAMG, CMG, RMG]
      ready_weapons(closed): [CMG]
      ready_weapons(light): [CMG, IFE]
      ready_weapons(heavier): [CMG]
  - title: 3 against 5 is 1:2, so 4 reduces the squad
    do: attack_infantry(t34, grenadiers)
    choices: [[AAMG, RMG]]
    dice: [2, 2]
    saw: ["combat_kill_number(3/5)": 4]
    expect: {grenadiers.size: half_squad, ready_weapons(t34): [CMG]}
  - title: 4 against 3 is 1:1, so 6 does nothing
    do: attack_infantry(t34, grenadiers)
    choices: [[CMG]]
    dice: [3, 3]
    expect: {grenadiers.at: D6}
  - do: attack_infantry(t34, grenadiers)
    refused: 3.8 vehicle
  - title: 20 against 5 is 4:1, so 8 eliminates
    do: attack_infantry(tiger, rifles)
    choices: [[CMG, close_defence]]
    dice: [4, 4]
    expect: {rifles.at: none}
  - expect:
      combat_kill_number(1/9): 0
      combat_kill_number(10): 12
      combat_kill_number(21/2): 13
