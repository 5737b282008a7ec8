title: Patton moves 10 and takes up no room
scenario: drill
options: [patton, road_stacking]
pieces:
  patton: {at: 0101}
  tank1: {at: 1101}
  tank2: {at: 1101}
steps:
  - {do: "drive(patton, @1201)", refused: 11.3.3}
  - {do: "drive(patton, @0101)", refused: 11.3.3}
  - {do: "drive(patton, @1101)", expect: {patton.at: 1101, stacked(@1101): 2}, cites: [11.3.1]}
  - {do: "drive(patton, @1001)", refused: 11.3.3}
  - {expect: {stacked(@0101): 0}, not_cites: [11.3.1]}
