title: Patton starts with the unit that the scenario names
scenario: drill
options: [patton]
state: {turn: 10}
pieces:
  patton: {joins: rifle1}
  rifle1: {at: 0304}
steps:
  - {do: play(), choices: [pass], expect: {patton.at: 0304}, victory: Axis}
