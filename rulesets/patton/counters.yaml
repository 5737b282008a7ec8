# Our own counters. An owner of the game can replace them, or add the printed ones beside them.

unit: {kind: Unit, size: battalion, assumed: &ours The source gives no counter's values.}
hq: {kind: HQ, size: brigade, type: headquarters, assumed: *ours}

rifle:
  {counter: unit, side: US, type: infantry, strength: 4, movement: 6, assumed: *ours}
engineer:
  {counter: unit, side: US, type: engineers, strength: 3, movement: 6, assumed: *ours}
tank:
  {counter: unit, side: US, type: armour, strength: 7, movement: 10,
   mechanized: true, back: {strength: 4, movement: 5}, assumed: *ours}
armoured_rifle:
  {counter: unit, side: US, type: armoured infantry, strength: 5, movement: 10,
   mechanized: true, back: {strength: 3, movement: 5}, assumed: *ours}
cavalry:
  {counter: unit, side: US, type: reconnaissance, strength: 2, movement: 12,
   mechanized: true, back: {strength: 1, movement: 6}, assumed: *ours}
tank_destroyer:
  {counter: unit, side: US, type: anti-tank, strength: 4, movement: 10,
   mechanized: true, back: {strength: 2, movement: 5}, assumed: *ours}
us_hq:
  {counter: hq, side: US, support: 3, strength: 2, movement: 10,
   mechanized: true, back: {strength: 1, movement: 5}, assumed: *ours}

grenadier:
  {counter: unit, side: Axis, type: infantry, strength: 4, movement: 6, assumed: *ours}
fortress:
  {counter: unit, side: Axis, type: infantry, strength: 3, movement: 4, assumed: *ours}
panzer:
  {counter: unit, side: Axis, type: armour, strength: 8, movement: 10,
   mechanized: true, back: {strength: 5, movement: 5}, assumed: *ours}
panzergrenadier:
  {counter: unit, side: Axis, type: armoured infantry, strength: 5, movement: 10,
   mechanized: true, back: {strength: 3, movement: 5}, assumed: *ours}
assault_gun:
  {counter: unit, side: Axis, type: assault guns, strength: 4, movement: 8,
   mechanized: true, back: {strength: 2, movement: 4}, assumed: *ours}
recon:
  {counter: unit, side: Axis, type: reconnaissance, strength: 3, movement: 12,
   mechanized: true, back: {strength: 2, movement: 6}, assumed: *ours}
axis_hq:
  {counter: hq, side: Axis, support: 3, strength: 2, movement: 10,
   mechanized: true, back: {strength: 1, movement: 5}, assumed: *ours}
foot_hq:
  {counter: hq, side: Axis, support: 2, strength: 1, movement: 6, assumed: *ours}

general: {kind: General, side: US, mechanized: true, assumed: *ours}
