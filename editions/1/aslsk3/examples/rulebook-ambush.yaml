title: "The published rules: an ambusher makes all its attacks first"
scenario: proving-ground
options: [rulebook]
pieces:
  rifles: {at: D2}
  guards: {counter: rifle_squad, owner: allies, nation: russia, at: D2}
steps:
  - title: The squads need 5 + 1, and the tank's 1:2 needs 4 - 1
    do: close_combat(@D2, axis, allies)
    choices:
      - assault(rifles, tiger)
      - assault(guards, tiger)
      - attack_infantry(tiger, rifles)
      - [CMG]
      - pass
    dice: [3, 4, 3, 3, 1, 2]
    expect: {tiger.immobilized: true, tiger.wrecked: false, rifles.size: half_squad}
    cites: [full ambush]
