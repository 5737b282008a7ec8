title: (06) Had France routed at home, it would have surrendered
source: qa
map: europe
pieces:
  f:  {counter: french,   at: france, count: 5, face: flipped}
  p1: {counter: prussian, at: france}
  p:  {counter: prussian, at: france, count: 2, face: flipped}
  r:  {counter: russian,  at: france, count: 3}
  r4: {counter: russian,  at: france, face: flipped}
state: {active: russia}
steps:
  - title: The French are marked, but neither reorganize nor move
    do: rout_check(@france)
    expect:
      all(u.routed_in == @france for u in f): true
      stack(france, @france): 0/5
    cites: [rout at home]
    not_cites: [reorganization, rout movement]
  - title: Seven allied units are more than the garrison of Paris
    do: surrender_check()
    expect:
      home(france).capital: Paris
      garrison(france): 3
      surrendered(france): true
