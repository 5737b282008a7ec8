title: Infantry must find its nerve to advance on a tank
scenario: proving-ground
pieces:
  rifles: {at: D3}
  guards: {counter: rifle_squad, owner: allies, nation: russia, at: C3}
  reserve: {counter: rifle_squad, owner: allies, nation: russia, at: D5}
  sappers: {counter: rifle_squad, owner: allies, nation: russia, at: E3}
  captain: {counter: leader, owner: allies, nation: russia, at: E3}
  corporal: {counter: leader, owner: allies, nation: russia, at: E3, leadership: 0}
state: {phase: advance_phase}
steps:
  - title: With morale 7 it passes on 7
    do: advance(rifles, @D2)
    dice: [3, 4]
    expect: {rifles.at: D2, rifles.pinned: false}
    not_cites: [3.7 more leaders]
  - do: advance(rifles, @D1)
    refused: 3.7
  - title: It fails on 8
    do: advance(guards, @D2)
    dice: [4, 4]
    expect: {guards.at: C3, guards.pinned: true}
  - title: With the better of two leaders, 8 is enough
    do: advance(sappers, @D2)
    dice: [4, 4]
    expect: {sappers.at: D2}
    cites: [3.7 leader, 3.7 more leaders]
  - title: A friendly tank needs no check
    do: advance(reserve, @D6)
    expect: {reserve.at: D6}
  - title: A lone leader's -1 is the source's own case
    set: {corporal.at: none, guards.at: E3}
    expect: {paatc_modifiers(guards): -1}
    not_cites: [3.7 more leaders]
