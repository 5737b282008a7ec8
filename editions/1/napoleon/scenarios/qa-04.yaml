title: The source's map for allied movement, in part (04)
map: europe
pieces:
  b1: {counter: british,  at: atlantic}

  f:  {counter: french,   at: france, count: 6}
  b2: {counter: british,  at: france}
  a1: {counter: austrian, at: france}
  a2: {counter: austrian, at: france, face: flipped}

  f7: {counter: french,   at: rhine}
  f8: {counter: french,   at: rhine}

  p:  {counter: prussian, at: prussia, count: 5}

  a3: {counter: austrian, at: warsaw}
  a4: {counter: austrian, at: warsaw, face: flipped}

  a5: {counter: austrian, at: austria}
  a6: {counter: austrian, at: austria}
  a7: {counter: austrian, at: austria}
  a8: {counter: austrian, at: austria}

  r:  {counter: russian,  at: russia, count: 9}
state:
  active: austria
  war_state: {prussia: peace, spain: peace}
