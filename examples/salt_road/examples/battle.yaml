title: The storming of Tollgate
scenario: demo
pieces:
  bg_1: {at: 0603}
  bg_2: {at: 0604}
  bf_1: {at: 0604}
  rf_1: {at: 0704}
  rm_1: {at: 0704}
  rf_2: {at: 0905}
steps:
  - title: 13 against 5 is 2:1, and the town makes it 1:1. Only one more unit fits into Brine.
    do: attack(blue, @0704)
    choices: [[bg_1, bg_2, bf_1], to: 0905, to: 0904, advancing: [bg_1, bf_1]]
    dice: [1]
    saw:
      - column: 1:1
      - {after: retreat(rf_1), expect: {"@0905 in refuges(rm_1)": false}}
    expect: {it: DR, rf_1.at: 0905, rm_1.at: 0904, bf_1.at: 0704, "@0704.owner": blue}
    cites: [3.2, 3.3, 3.5, 3.7, 3.8, 2.5]
  - title: No unit attacks twice
    set: {bg_1.at: 0804, rm_1.at: 0803, rf_1.at: 1005}
    do: attack(blue, @0905)
    refused: 3.1
  - title: Nor is one attacked twice
    set: {bf_2.at: 0703}
    do: attack(blue, @0803)
    refused: 3.1
