title: The side without a vehicle attacks first, and the sides then alternate
scenario: proving-ground
pieces:
  rifles: {at: D2}
  guards: {counter: rifle_squad, owner: allies, nation: russia, at: D2}
  grenadiers: {at: D6}
  hulk: {counter: medium_tank, at: D2, wrecked: true}
steps:
  - title: The tank's reply kills the second squad before it can attack
    do: close_combat(@D2, axis, none)
    choices:
      - assault(rifles, tiger)
      - attack_infantry(tiger, guards)
      - [CMG, close_defence]
    dice: [4, 4, 3, 3]
    saw: [first_to_attack: allies]
    expect: {guards.at: none, tiger.wrecked: false}
    cites: [3.8, 3.8 one vehicle]
