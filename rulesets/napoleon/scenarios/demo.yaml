title: A short campaign
about: >
  Austria, Russia and Britain are at war with France, and Prussia and Spain may join them. The
  allies have four turns to take Paris, or to drive the French from the Rhine, Italy and Warsaw.
assumed: The source gives no set-up.
map: europe
pieces:
  f: {counter: french,   count: 8, at: rhine}
  a: {counter: austrian, count: 5, at: austria}
  r: {counter: russian,  count: 5, at: west_russia}
  p: {counter: prussian, count: 3, at: prussia}
  b: {counter: british,  count: 2, at: atlantic}
  s: {counter: spanish,  count: 1, at: spain}
state:
  war_state: {prussia: armistice, spain: peace}
  # Read only under the option several_allies.
  holder: {austria: ally_a, britain: ally_a, russia: ally_b, spain: ally_b, prussia: ally_c}
