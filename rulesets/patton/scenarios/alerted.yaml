title: The panzers are alerted
about: >
  The Bridges of the Orve, as a more even game. The panzer brigade starts to arrive on turn 1, and
  most of Combat Command B only on turn 7.
assumed: This scenario is our own, and none of the four games.
scenario: demo
pieces:
  p_hq: {arrives: 1}
  p1: {arrives: 1}
  p2: {arrives: 1}
  p3: {arrives: 2}
  p4: {arrives: 2}
  b2: {at: none, arrives: 7, entry: [0110, 0115]}
  b3: {arrives: 7}
  b4: {arrives: 7}
  b5: {arrives: 7}
