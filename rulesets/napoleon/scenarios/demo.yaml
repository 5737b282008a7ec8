title: A short campaign
about: >
  Russia and Britain are at war with France, and Austria, Prussia and Spain may join them. France
  wins if it ends the fourth turn with two points: one for each of the Rhine, Italy and Warsaw where
  it leads, and one for each ally that has surrendered. It loses at once if Paris falls.
assumed: The source gives no set-up.
map: europe
pieces:
  f1: {counter: french,   at: france}
  f2: {counter: french,   at: france}
  f3: {counter: french,   at: rhine}
  f4: {counter: french,   at: rhine}
  f5: {counter: french,   at: rhine}
  f6: {counter: french,   at: rhine}
  f7: {counter: french,   at: italy}
  f8: {counter: french,   at: italy}
  a1: {counter: austrian, at: austria}
  a2: {counter: austrian, at: austria}
  a3: {counter: austrian, at: austria}
  a4: {counter: austrian, at: austria}
  a5: {counter: austrian, at: austria}
  r1: {counter: russian,  at: west_russia}
  r2: {counter: russian,  at: west_russia}
  r3: {counter: russian,  at: west_russia}
  r4: {counter: russian,  at: west_russia}
  r5: {counter: russian,  at: west_russia}
  p1: {counter: prussian, at: prussia}
  p2: {counter: prussian, at: prussia}
  p3: {counter: prussian, at: prussia}
  b1: {counter: british,  at: atlantic}
  b2: {counter: british,  at: atlantic}
  s1: {counter: spanish,  at: spain}
state:
  war_state: {austria: peace, prussia: armistice, spain: peace}
  # Read only under the option several_allies.
  holder: {austria: ally_a, britain: ally_a, russia: ally_b, spain: ally_b, prussia: ally_c}
