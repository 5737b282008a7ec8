title: An air burst harms the crew, not the tank
scenario: proving-ground
options: [stand_ins]
places:
  D6: {terrain: woods}
pieces:
  t34: {exposed: true}
  other: {counter: medium_tank, at: B6, exposed: true}
steps:
  - title: The tank takes 4 + 1, which is nothing. Its crew takes 4 + 1 - 2, a K
    do: area_hit(tiger, t34, hull, normal)
    dice: [2, 2]
    expect: {it: no_effect, t34.stunned: STUN}
    cites: [7.11 air burst]
  - title: A wreck has no crew to harm
    do: area_hit(tiger, other, hull, normal)
    dice: [1, 1]
    expect: {it: wreck, other.stunned: none}
