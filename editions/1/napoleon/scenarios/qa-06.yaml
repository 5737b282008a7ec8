title: The source's map for battles, in part (06)
map: europe
pieces:
  f1: {counter: french,   at: france}
  f2: {counter: french,   at: france}
  f3: {counter: french,   at: france}
  f4: {counter: french,   at: france}
  f5: {counter: french,   at: france, face: flipped}
  r1: {counter: russian,  at: france}
  r2: {counter: russian,  at: france}
  r3: {counter: russian,  at: france}
  r4: {counter: russian,  at: france, face: flipped}
  b1: {counter: british,  at: france}
  b2: {counter: british,  at: france}
  p1: {counter: prussian, at: france}
  p2: {counter: prussian, at: france, face: flipped}
  p3: {counter: prussian, at: france, face: flipped}
  a1: {counter: austrian, at: france}
  a2: {counter: austrian, at: france}
  a3: {counter: austrian, at: france}
  a4: {counter: austrian, at: france, face: flipped}

  f6: {counter: french,   at: rhine}
  f7: {counter: french,   at: rhine}
  a5: {counter: austrian, at: rhine}
  a6: {counter: austrian, at: rhine, face: flipped}
  r5: {counter: russian,  at: rhine, face: flipped}

  p4: {counter: prussian, at: prussia}
  p5: {counter: prussian, at: prussia}
  f8: {counter: french,   at: prussia}
  f9: {counter: french,   at: prussia, face: flipped}

  a:  {counter: austrian, at: austria, count: 4}

  r6: {counter: russian,  at: russia}
state:
  active: russia
  war_state: {spain: peace}
