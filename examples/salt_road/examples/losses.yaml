title: Exchanges, eliminations and retreats
scenario: demo
pieces:
  bg_1: {at: 0804}
  bf_1: {at: 0803}
  bh_1: {at: 0803}
  rf_1: {at: 0904}
  rf_2: {at: 0101}
  bf_2: {at: 0102}
  bf_3: {at: 0202}
steps:
  - title: 10 against 3 is 3:1, less a column if all cross the river, and another in bad weather
    expect:
      column({bg_1, bf_1, bh_1}, @0904): 2:1
      column({bg_1, bf_1, bh_1}, @0904) supposing weather = rain: 1:1
      column({bg_1, bf_1, bh_1}, @0904) supposing bh_1.at = @0903: 3:1
      column({bh_1}, @0904) supposing bh_1.at = @0903: 1:2
    cites: [3.3, 3.4]
  - title: The attacker matches the defender's 3
    do: fight({bg_1, bf_1, bh_1}, @0904)
    dice: [4]
    choices: [losses: [bf_1], advancing: []]
    expect: {it: EX, rf_1.at: none, bf_1.at: none, bg_1.at: 0804}
  - title: A weaker attacker loses all
    set: {rf_1.at: 0904}
    do: fight({bh_1}, @0904)
    dice: [2]
    choices: [losses: [bh_1]]
    expect: {it: EX, rf_1.at: none, bh_1.at: none}
  - title: A retreat is of two hexes exactly
    set: {rf_1.at: 0904}
    do: fight({bg_1}, @0904)
    dice: [3]
    choices: [0604]
    saw: [refuges: [0603, 0604, 0605, 0703, 0706, 0806, 0906]]
    expect: {it: AR, bg_1.at: 0604}
  - title: Cornered
    do: fight({bf_2}, @0101)
    dice: [1]
    choices: [advancing: []]
    expect: {it: DR, rf_2.at: none}
  - {set: {rf_2.at: 0101}, do: "fight({bf_2}, @0101)", dice: [6], expect: {it: AE, bf_2.at: none}}
  - set: {bf_2.at: 0102, bf_3.at: 0201}
    do: fight({bf_2, bf_3}, @0101)
    dice: [1]
    choices: [advancing: [bf_3]]
    expect: {it: DE, rf_2.at: none, bf_3.at: 0101}
