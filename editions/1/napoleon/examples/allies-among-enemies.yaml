title: An ally may enter, leave or cross a French-held area, but not go from one to the next
map: europe
pieces:
  a1: {counter: austrian, at: austria, forced: true}
  a2: {counter: austrian, at: rhine,   forced: true}
  f1: {counter: french,   at: rhine,   count: 5}
  f2: {counter: french,   at: italy}
  f3: {counter: french,   at: spain}
state: {active: austria}
steps:
  - title: Five French units do not stop a forced march
    do: move(a1, @france)
    expect: {a1.at: france}
    cites: [allied stop]
  - title: The way from the Rhine to Italy is barred, but a forced march can go round by Austria
    expect:
      can_step(a2, @rhine, @italy): false
      can_step(a2, @rhine, @austria): true
      can_step(a2, @austria, @italy): true
      "@italy in by_land(a2)": true
