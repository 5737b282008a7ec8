title: Patton escapes from a stack that cannot retreat
scenario: drill
options: [patton]
pieces:
  patton: {at: 0107}
  rifle1: {at: 0107}
  rifle2: {at: 0103}
  panzer: {at: 0206}
steps:
  - do: apply(DR, {panzer}, {rifle1})
    expect: {rifle1.eliminated: true, patton.at: 0103}
    cites: [Patton trapped]
