title: Four enemies do not stop the French, and five do
map: europe
pieces:
  f1: {counter: french,   at: france}
  a:  {counter: austrian, at: south_france, count: 4}
  p:  {counter: prussian, at: rhine, count: 4}
  r:  {counter: russian,  at: rhine, face: flipped}
state: {active: france}
steps:
  - title: The Rhine may be entered, but not crossed
    do: move(f1, @prussia)
    refused: 10.12
    expect:
      by_land(f1): [spain, south_france, rhine, italy]
  - title: A step that only enters, or only leaves, an enemy area needs no exception
    expect:
      can_step(f1, @france, @rhine): true
      can_step(f1, @rhine, @italy): true
    not_cites: [10.12]
  - do: move(f1, @spain)
    expect: {f1.at: spain, f1.sailed: false}
