title: Odds exactly on a column's edge, and just short of it
scenario: drill
pieces:
  tank1: {at: 0403}
  tank2: {at: 0403}
  rifle1: {at: 0404}
  rifle2: {at: 0404}
  scout: {at: 0503}
  sapper: {at: 0503}
  gren1: {at: 0504}
  panzer: {at: 0603}
  fort: {at: 0502}
places:
  0502: {terrain: town}
steps:
  - title: Against a strength of 4.
    expect:
      column({rifle1, rifle2}, @0504): 2:1
      column({tank1}, @0504): 3:2
      column({rifle1, scout}, @0504): 3:2
      column({sapper, scout}, @0504): 1:1
      column({rifle1}, @0504): 1:1
      column({sapper}, @0504): 1:2
      column({scout}, @0504): 1:2
  - title: Odds of 1:4 are off the table.
    expect: {"column({scout}, @0603)": 1:3}
  - title: A town shifts 5 to 3 down two columns, from 3:2.
    expect: {"column({sapper, scout}, @0502)": 1:2}
  - do: disrupt(gren1)
  - title: So are odds of 7:1.
    expect: {"column({tank1, tank2}, @0504)": 6:1}
