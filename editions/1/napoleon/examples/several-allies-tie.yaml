title: Two allied players tie
map: europe
options: [several_allies]
pieces:
  a: {counter: austrian, at: france, count: 2, face: flipped}
  r: {counter: russian,  at: rhine,  count: 4}
  lost: {counter: russian}
state:
  holder: {austria: ally_a, britain: ally_a, spain: ally_a, russia: ally_b, prussia: ally_b}
steps:
  - title: Each decides for their own nations
    expect:
      player(austria): ally_a
      player(prussia): ally_b
      player(france): french
  - title: Both hold 16, so there is no handicap
    expect:
      share(ally_a): 16
      handicap(ally_a): 0
      handicap(ally_b): 0
  - title: A flipped unit scores in full, and one off the map not at all
    expect:
      score(ally_a): 4
      score(ally_b): 4
  - do: allies_win()
    victory: none
    cites: [tied score]
