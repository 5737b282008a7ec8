title: The source's map for reinforcement, in part (03)
map: europe
pieces:
  f1: {counter: french,   at: france}
  f2: {counter: french,   at: france}
  f3: {counter: french,   at: france}
  f4: {counter: french,   at: france}
  f5: {counter: french,   at: france, face: flipped}
  a1: {counter: austrian, at: france, face: flipped}
  a2: {counter: austrian, at: france, face: flipped}
  p1: {counter: prussian, at: france}
  p2: {counter: prussian, at: france, face: flipped}
  p3: {counter: prussian, at: france, face: flipped}

  f6: {counter: french,   at: rhine}
  f7: {counter: french,   at: rhine}
  b1: {counter: british,  at: rhine, face: flipped}
  b2: {counter: british,  at: rhine, face: flipped}

  a3: {counter: austrian, at: italy, face: flipped}

  p4: {counter: prussian, at: prussia}
  p5: {counter: prussian, at: prussia, face: flipped}

  a4: {counter: austrian, at: warsaw}
  a5: {counter: austrian, at: warsaw}
  a6: {counter: austrian, at: warsaw, face: flipped}
  r1: {counter: russian,  at: warsaw}
  r2: {counter: russian,  at: warsaw}
  r3: {counter: russian,  at: warsaw}
  r4: {counter: russian,  at: warsaw, face: flipped}

  a7: {counter: austrian, at: austria}
  a8: {counter: austrian, at: austria}
  a9: {counter: austrian, at: austria}

  r5: {counter: russian,  at: russia}
state:
  war_state: {spain: peace}
