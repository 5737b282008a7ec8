title: (08) Three allied players add up their scores
source: qa
map: europe
options: [several_allies]
pieces:
  b: {counter: british,  at: atlantic}
  s: {counter: spanish,  at: spain,  count: 2}
  r: {counter: russian,  at: france, count: 3}
  a: {counter: austrian, at: france, count: 4}
  p: {counter: prussian, at: rhine,  count: 3}
state:
  holder: {austria: ally_a, britain: ally_a, russia: ally_b, spain: ally_b, prussia: ally_c}
steps:
  - title: The handicaps
    expect:
      share(ally_a): 14
      share(ally_b): 11
      share(ally_c): 7
      handicap(ally_a): 0
      handicap(ally_b): 3
      handicap(ally_c): 7
  - title: The final scores
    expect:
      score(ally_a): 9
      score(ally_b): 11
      score(ally_c): 10
  - do: allies_win()
    victory: ally_b
