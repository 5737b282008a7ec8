title: Three units do not take Paris, and four do
map: europe
pieces:
  f: {counter: french,  at: france, face: flipped, routed_in: france}
  r: {counter: russian, at: france, count: 3}
  b: {counter: british, at: france, routed_in: italy}
steps:
  - title: A fourth unit with a rout marker does not count
    do: surrender_check()
    expect:
      surrendered(france): false
      marked(@france): []
  - title: With the markers off it counts, but France must be routed again
    expect:
      surrenders(france): false
    cites: [unbroken]
  - do: rout_check(@france)
  - do: surrender_check()
    expect:
      surrendered(france): true
      war_state(france): at_war
    not_cites: [empty home, allied surrender]
