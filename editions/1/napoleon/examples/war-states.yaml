title: Who is whose enemy
map: europe
pieces:
  f: {counter: french,   at: rhine}
  a: {counter: austrian, at: rhine}
  p: {counter: prussian, at: rhine}
  s: {counter: spanish,  at: rhine}
  r: {counter: russian,  at: rhine}
state:
  war_state: {prussia: armistice, spain: peace}
steps:
  - expect:
      player(france): french
      player(spain): allies
      enemies(france, france): false
      enemies(austria, russia): false
      enemy_units(austria, @rhine): [f]
  - expect:
      enemy_units(france, @rhine): [a, r]
      enemy_units(prussia, @rhine): []
      enemy_units(spain, @rhine): []
    cites: [armistice, peace]
