title: Eight turns to the capital
map: plain
pieces:
  a1: {counter: armour, at: 0103}
  a2: {counter: armour, at: 0106}
  a3: {counter: armour, at: 0109}
  i1: {counter: infantry, at: 0202}
  i2: {counter: infantry, at: 0203}
  i3: {counter: infantry, at: 0204}
  i4: {counter: infantry, at: 0206}
  i5: {counter: infantry, at: 0208}
  i6: {counter: infantry, at: 0209}
  g1: {counter: guards, at: 1606}
  m1: {counter: militia, at: 0703}
  m2: {counter: militia, at: 0809}
  m3: {counter: militia, at: 1405}
  m4: {counter: militia, at: 1507}
  m5: {counter: militia, at: 1605}
  m6: {counter: militia, at: 1706}
  g2: {counter: guards, at: 1506}
