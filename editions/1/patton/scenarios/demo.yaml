title: The Bridges of the Orve
about: >
  September 1944, on an imaginary river. Two US combat commands and their infantry have ten turns to
  seize a bridge and hold it against a panzer brigade that starts to arrive on turn 3. Each town
  scores for the side that last stood in it, and each enemy unit eliminated scores one. The US
  starts behind, 7 to 12, and must end ahead.
assumed: This scenario is our own, and none of the four games.
map: orve
state: {game: demo}
pieces:
  # US: Combat Command A, on the middle highway
  a_hq: {counter: us_hq,           formation: A, at: 0810}
  a1:   {counter: tank,            formation: A, at: 1010}
  a2:   {counter: tank,            formation: A, at: 0910}
  a3:   {counter: armoured_rifle,  formation: A, at: 1010}
  a4:   {counter: armoured_rifle,  formation: A, at: 0910}
  a5:   {counter: tank_destroyer,  formation: A, at: 0810}
  a6:   {counter: cavalry,         formation: A, at: 1109}
  # US: the infantry, on the northern highway
  i_hq: {counter: us_hq,           formation: I, at: 0904}
  i1:   {counter: rifle,           formation: I, at: 1203}
  i2:   {counter: rifle,           formation: I, at: 1204}
  i3:   {counter: rifle,           formation: I, at: 1104}
  i4:   {counter: rifle,           formation: I, at: 1105}
  i5:   {counter: rifle,           formation: I, at: 1106}
  i6:   {counter: engineer,        formation: I, at: 1104}
  i7:   {counter: tank_destroyer,  formation: I, at: 1003}
  # US: Combat Command B, coming up in the south
  b1:   {counter: cavalry,         formation: B, at: 0916}
  b2:   {counter: tank,            formation: B, at: 0816}
  b_hq: {counter: us_hq,           formation: B, at: 0716}
  b3:   {counter: tank,            formation: B, arrives: 2, entry: [0110, 0115]}
  b4:   {counter: armoured_rifle,  formation: B, arrives: 2, entry: [0110, 0115]}
  b5:   {counter: armoured_rifle,  formation: B, arrives: 3, entry: [0110, 0115]}
  # Axis: the grenadiers, from Orville northwards
  g_hq: {counter: foot_hq,         formation: G, at: 1807}
  g1:   {counter: grenadier,       formation: G, at: 1604}
  g2:   {counter: grenadier,       formation: G, at: 1404}
  g3:   {counter: grenadier,       formation: G, at: 1308}
  g4:   {counter: fortress,        formation: G, at: 1710}
  g5:   {counter: fortress,        formation: G, at: 1708}
  g6:   {counter: assault_gun,     formation: G, at: 1805}
  # Axis: a battle group, in Marcheville and the south
  k_hq: {counter: axis_hq,         formation: K, at: 1812}
  k1:   {counter: grenadier,       formation: K, at: 1210}
  k2:   {counter: recon,           formation: K, at: 1316}
  k3:   {counter: fortress,        formation: K, at: 1715}
  k4:   {counter: grenadier,       formation: K, at: 1511}
  k5:   {counter: assault_gun,     formation: K, at: 1810}
  k6:   {counter: recon,           formation: K, at: 2110}
  # Axis: the panzer brigade, on its way from the east
  p_hq: {counter: axis_hq,         formation: P, arrives: 3, entry: [3004, 3010]}
  p1:   {counter: panzer,          formation: P, arrives: 3, entry: [3004, 3010]}
  p2:   {counter: panzergrenadier, formation: P, arrives: 3, entry: [3004, 3010]}
  p3:   {counter: panzer,          formation: P, arrives: 4, entry: [3010, 3016]}
  p4:   {counter: panzergrenadier, formation: P, arrives: 4, entry: [3010, 3016]}
  # Comes on only with the option `patton`
  patton: {counter: general, joins: a1}
