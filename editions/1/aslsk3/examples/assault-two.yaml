title: On a DR of 2 a further dr decides
scenario: proving-ground
pieces:
  rifles: {at: D2}
  captain: {counter: leader, owner: allies, nation: russia, at: D2}
steps:
  - expect:
      "{lucky_blow(dr) for dr in 1..6}":
        [wreck, wreck, immobilization, no_effect, no_effect, no_effect]
  - title: Even a squad can come away with nothing
    do: assault(rifles, tiger)
    dice: [1, 1, 4]
    expect: {it: no_effect}
    cites: [3.8 two, 3.8 priority]
  - title: And a lone man can destroy a tank
    do: assault(captain, tiger)
    dice: [1, 1, 2]
    expect: {tiger.wrecked: true}
