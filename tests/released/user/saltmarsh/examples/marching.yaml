title: Marching
scenario: demo
pieces:
  n1: {at: 0103}
  s1: {at: none}
steps:
  - title: A road crosses the dyke and the marsh
    expect:
      step_cost(g1, @0101, @0201): 1/2
      step_cost(n1, @0103, @0102): 2
      "cost_to(@0101, @0302, cost=step_cost(g1, _, _))": 1
    cites: [2.3, 2.4]
    not_cites: [2.6]
  - {set: {g1.at: 0102}, do: "move(g1, @0202)", refused: [2.5]}
  - set: {g1.at: 0101}
    do: move(g1, @0302)
    expect: {g1.at: 0302, points(north): 2, "@0302.holder": north}
  - set: {weather: fog, n1.steps: 1}
    expect: {"step_cost(n1, @0101, @0201)": 1}
  - {do: finish(), victory: north}
