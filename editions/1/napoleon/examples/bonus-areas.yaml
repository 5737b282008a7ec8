title: Three nations in a bonus area, and the Rhine's bonus
map: europe
pieces:
  f1: {counter: french,   at: rhine,  count: 3}
  a1: {counter: austrian, at: rhine,  count: 2}
  p1: {counter: prussian, at: rhine,  count: 2}
  f2: {counter: french,   at: warsaw}
  a2: {counter: austrian, at: warsaw, count: 2}
  r2: {counter: russian,  at: warsaw, count: 2}
  s:  {counter: spanish,  at: south_france}
steps:
  - title: Three is more than two and two, taken one at a time
    expect:
      leads(france, @rhine): true
      leads(austria, @rhine): false
      reinforcement(france): 4
    cites: [plurality]
  - title: A tie for first place earns nothing
    expect:
      reinforcement(austria): 1
      reinforcement(russia): 2
  - title: Nor does an area that is not one of the three
    expect:
      reinforcement(spain): 1
