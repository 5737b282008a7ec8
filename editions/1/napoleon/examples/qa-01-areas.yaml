title: (01) The fourteen areas
source: qa
map: europe
pieces:
  b1: {counter: british, at: atlantic}
state: {active: britain}
steps:
  - title: Eleven are land, and France does not touch Italy
    expect:
      count(p for p in Place if not p.sea): 11
      "{p for p in Place if p.sea}": [atlantic, baltic, mediterranean]
      "@italy in neighbours(@france)": false
  - title: What each sea touches
    expect:
      neighbours(@baltic): [rhine, prussia, west_russia, russia, atlantic]
      neighbours(@atlantic): [britain, spain, france, south_france, rhine, baltic, mediterranean]
      neighbours(@mediterranean): [spain, france, south_france, italy, austria, atlantic]
  - title: From sea to sea is one step
    expect:
      "@mediterranean in by_sea(b1)": true
  - title: Britain's home area
    expect:
      home(britain): britain
      home(britain).vp: 6
