title: Saltby
about: North must take the town.
map: marsh
pieces:
  n1: {counter: guards, side: north, at: 0201}
  g1: {counter: gun, side: north, at: 0101}
  s1: {counter: foot, side: south, at: 0302}
  reserve: {counter: levy, side: south, count: 2}
places:
  0302: {holder: south}
state:
  points: {north: 0, south: 1}
