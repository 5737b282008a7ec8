title: Setting up, and rebuilding a lost unit
scenario: demo
options: [handicap=1]
pieces: {bf_1: {at: 0804}}
state: {points: {red: 5}}
steps:
  - expect: {income(red): 3, income(blue): 2}
    cites: [4.2]
  - {do: "deploy(rf_1, @0205)", refused: 1.2}
  - do: deploy(rf_1, @1305)
  - {do: "deploy(rf_1, @1304)", refused: 1.2}
  - do: deploy(rf_2, @1305)
  - {do: "deploy(rf_3, @1305)", refused: 1.2}
  - {do: "rebuild(rf_1, @1102)", refused: 4.1}
  - {do: "rebuild(rf_3, @0905)", refused: 4.1}
  - {set: {"@0205.owner": red}, do: "rebuild(rf_3, @0205)", refused: 4.1}
  - title: The hex may be overstacked until the moves end
    do: rebuild(rf_3, @1305)
    expect: {points(red): 2, rf_3.moved: true, overstacked(rf_3): true}
  - {do: "rebuild(rf_4, @1102)", refused: 4.1}
  - {do: "rebuild(rm_1, @1102)", expect: {points(red): 0}}
