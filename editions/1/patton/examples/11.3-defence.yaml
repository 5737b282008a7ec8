title: Patton retreats with his stack, and outlives it
scenario: drill
options: [patton]
pieces:
  patton: {at: 0504}
  rifle1: {at: 0504}
  rifle2: {at: 0504}
  sapper: {at: 0104}
  scout: {at: 0503}
  panzer: {at: 0604}
steps:
  - {do: "apply(NE, {panzer}, {rifle1, rifle2})", expect: {patton.at: 0504}}
  - do: apply(DR, {panzer}, {rifle1, rifle2})
    choices: [0403, 0404, 0404]
    expect: {rifle2.at: 0404, patton.at: 0404}
    cites: [Patton attacked]
  - {do: "apply(DD, {panzer}, {rifle2})", choices: [0405], expect: {patton.at: 0405}}
  - {do: "apply(DE, {panzer}, {rifle2})", expect: {patton.at: 0403}, not_cites: [Patton trapped]}
  - {do: "apply(EX, {panzer}, {rifle1})", choices: [[panzer]], expect: {patton.at: 0503}}
  - {do: eliminate(sapper)}
  - title: With no US unit left, he leaves the map.
    do: apply(DE, {gren1}, {scout})
    expect: {patton.at: none}
