title: The source's map for French movement, in part (05)
map: europe
pieces:
  b1: {counter: british,  at: atlantic}

  f:  {counter: french,   at: france, count: 10}
  b2: {counter: british,  at: france}

  a1: {counter: austrian, at: south_france}
  a2: {counter: austrian, at: south_france}
  a3: {counter: austrian, at: south_france}
  a4: {counter: austrian, at: south_france}
  b3: {counter: british,  at: south_france, face: flipped}

  a5: {counter: austrian, at: rhine}
  a6: {counter: austrian, at: rhine, face: flipped}

  p:  {counter: prussian, at: prussia, count: 4}
  p5: {counter: prussian, at: prussia, face: flipped}
  p6: {counter: prussian, at: prussia, face: flipped}

  a:  {counter: austrian, at: austria, count: 4}

  r:  {counter: russian,  at: russia, count: 9}
state:
  active: france
  war_state: {prussia: armistice, spain: peace}
