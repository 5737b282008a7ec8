# Our own counters. An owner of the game can replace them, or add the printed ones beside them.
assumed: The source gives no counter's values.

unit: {kind: Unit, size: battalion}
hq: {kind: HQ, size: brigade, type: headquarters}

rifle:
  {counter: unit, side: US, type: infantry, strength: 4, movement: 6}
engineer:
  {counter: unit, side: US, type: engineers, strength: 3, movement: 6}
tank:
  {counter: unit, side: US, type: armour, strength: 7, movement: 10,
   mechanized: true, back: {strength: 4, movement: 5}}
armoured_rifle:
  {counter: unit, side: US, type: armoured infantry, strength: 5, movement: 10,
   mechanized: true, back: {strength: 3, movement: 5}}
cavalry:
  {counter: unit, side: US, type: reconnaissance, strength: 2, movement: 12,
   mechanized: true, back: {strength: 1, movement: 6}}
tank_destroyer:
  {counter: unit, side: US, type: anti-tank, strength: 4, movement: 10,
   mechanized: true, back: {strength: 2, movement: 5}}
us_hq:
  {counter: hq, side: US, support: 3, strength: 2, movement: 10,
   mechanized: true, back: {strength: 1, movement: 5}}

grenadier:
  {counter: unit, side: Axis, type: infantry, strength: 4, movement: 6}
fortress:
  {counter: unit, side: Axis, type: infantry, strength: 3, movement: 4}
panzer:
  {counter: unit, side: Axis, type: armour, strength: 8, movement: 10,
   mechanized: true, back: {strength: 5, movement: 5}}
panzergrenadier:
  {counter: unit, side: Axis, type: armoured infantry, strength: 5, movement: 10,
   mechanized: true, back: {strength: 3, movement: 5}}
assault_gun:
  {counter: unit, side: Axis, type: assault guns, strength: 4, movement: 8,
   mechanized: true, back: {strength: 2, movement: 4}}
recon:
  {counter: unit, side: Axis, type: reconnaissance, strength: 3, movement: 12,
   mechanized: true, back: {strength: 2, movement: 6}}
axis_hq:
  {counter: hq, side: Axis, support: 3, strength: 2, movement: 10,
   mechanized: true, back: {strength: 1, movement: 5}}
foot_hq:
  {counter: hq, side: Axis, support: 2, strength: 1, movement: 6}

general: {kind: General, side: US, mechanized: true}
