title: How far each side moves
map: europe
pieces:
  f1: {counter: french,  at: spain}
  f2: {counter: french,  at: spain,  forced: true}
  r1: {counter: russian, at: russia}
  r2: {counter: russian, at: russia, forced: true}
  r3: {counter: russian, at: russia}
state: {active: russia}
steps:
  - expect:
      by_land(f1): [france, south_france, italy]
      by_land(f2): [france, south_france, rhine, italy, austria]
      by_land(r1): [west_russia]
      by_land(r2): [prussia, warsaw, austria, west_russia]
  - title: Only the active nation moves
    do: move(f1, @south_france)
    refused: movement
  - title: A unit that has not the range is not asked along
    do: move(r2, @warsaw)
    expect: {r2.at: warsaw, r1.at: russia}
  - do: move(r1, @west_russia)
    choices: [company: []]
    expect: {r1.at: west_russia, r3.at: russia}
  - title: Nobody moves twice, by land
    do: move(r1, @warsaw)
    refused: one move
  - title: or by sea
    do: sail(r2, @baltic)
    refused: one move
  - title: Nor is a unit that has moved asked along again
    do: move(r3, @west_russia)
    expect:
      waiting_with(r3): []
