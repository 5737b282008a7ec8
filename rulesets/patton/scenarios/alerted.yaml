title: The panzers are alerted
about: >
  The Bridges of the Orve, as a more even game. The panzer brigade starts to arrive on turn 2, and
  the rest of Combat Command B only on turn 7.
assumed: This scenario is our own, and none of the four games.
scenario: demo
pieces:
  p_hq: {arrives: 2}
  p1: {arrives: 2}
  p2: {arrives: 2}
  p3: {arrives: 3}
  p4: {arrives: 3}
  b3: {arrives: 7}
  b4: {arrives: 7}
  b5: {arrives: 7}
