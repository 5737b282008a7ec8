title: Infantry against a tank
scenario: proving-ground
pieces:
  men: {counter: rifle_squad, owner: allies, nation: russia, at: D2, count: 5}
steps:
  - expect:
      "{ccv(size) for size in {squad, crew, half_squad, single_man}}": [5, 4, 3, 2]
  - do: assault(rifles, tiger)
    refused: 3.8 infantry
  - do: assault(men_1, tiger)
    dice: [3, 3]
    expect: {it: no_effect, tiger.assaulted: true}
  - do: assault(men_1, tiger)
    refused: 3.8 infantry
  - title: 11 only fails
    do: assault(men_2, tiger)
    dice: [5, 6]
    expect: {it: no_effect, men_2.size: squad}
  - title: 12 costs half the squad
    do: assault(men_3, tiger)
    dice: [6, 6]
    expect: {it: no_effect, men_3.size: half_squad}
    cites: [3.8 twelve]
  - do: assault(men_4, tiger)
    dice: [2, 3]
    expect: {it: immobilization, tiger.immobilized: true}
  - do: assault(men_5, tiger)
    dice: [1, 3]
    expect: {it: wreck, tiger.wrecked: true}
