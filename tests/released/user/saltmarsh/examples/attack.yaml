title: The attack on Saltby
source: draft
scenario: demo
steps:
  - do: attack(north, s1)
    dice: [3]
    choices: [[n1, g1], to: 0303]
    saw:
      - column: {is: 2:1, printed: 3:1, because: The draft forgets the town.}
      - {after: retreat(s1), expect: {s1.at: 0303}}
    expect: {it: DR, n1.fought: true}
  - do: retreat(g1)
    expect: {g1.steps: 1, g1.at: 0101}
  - {do: volley(3), dice: [6, 5, 1], expect: {it: 3}}
  - {do: rally_roll(), dice: [3, 4], expect: {it: true}}
  - {do: deal(), choices: [feint], expect: {deck: [rally, feint]}}
  - {do: "bonus(fog, wood, 3)", stops: unknown}
