title: Every face of both attrition tables
map: europe
pieces:
  m: {counter: french, at: rhine, count: 6, forced: true}
  s: {counter: french, at: spain, count: 6, sailed: true}
  tired: {counter: french, at: russia, face: flipped, forced: true, sailed: true}
  idle:  {counter: french, at: france}
state: {active: france}
steps:
  - title: A flipped unit that is lost on the march does not roll for the sea
    do: attrition()
    dice: [1, 2, 3, 4, 5, 6,   1, 2, 3, 4, 5, 6,   3]
    expect:
      "{u for u in m if u.at == none}": [m_5, m_6]
      showing(flipped, units(france, @rhine)): [m_3, m_4]
      showing(flipped, units(france, @spain)): [s_1, s_2]
      stack(france, @spain): 4/2
      tired.at: none
      idle.face: face_up
