title: A map of areas
map: coast
options: [errata]
assumed: The set-up is made up.
pieces:
  r: {counter: riders, side: south, at: quay}
  u: {kind: Unit, side: north, strength: 1, movement: 1}
steps:
  - do: move(r, @"St Ives")
    expect: {"distance(r.at, @quay)": 2}
