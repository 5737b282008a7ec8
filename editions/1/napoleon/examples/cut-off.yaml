title: French units routed in Britain have nowhere to go
map: europe
pieces:
  f: {counter: french,  at: britain, count: 2, face: flipped}
  b: {counter: british, at: britain}
steps:
  - title: The way home over land does not exist, and the British count theirs by sea
    expect:
      distance_home(france, @britain): none
      nearer_home(france, @britain, @atlantic): false
      nearer_home(france, @atlantic, @britain): false
      distance_home(russia, @rhine): 3
      distance_home(britain, @rhine): 2
      refuges(britain, @italy): [south_france, rhine, mediterranean]
  - do: rout_check(@britain)
    expect:
      army(france): []
    cites: [cut off]
