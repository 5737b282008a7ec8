title: Caught alone, Patton goes to the nearest US unit
scenario: drill
options: [patton]
pieces:
  patton: {at: 0704}
  rifle1: {at: 0404}
  rifle2: {at: 0104}
  gren1: {at: 0904}
steps:
  - {do: "move(gren1, @0704)", expect: {patton.at: 0404}, cites: [11.3.6]}
  - {title: A friend does not scare him., do: "move(rifle2, @0404)", not_cites: [11.3.6]}
