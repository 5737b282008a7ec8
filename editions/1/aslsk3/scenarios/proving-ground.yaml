title: The proving ground
about: Two tanks face each other, four hexes apart. Most of our own examples start here.
map: proving-ground
pieces:
  tiger: {counter: heavy_tank, at: D2, hull_heading: 5, turret_heading: 5}
  t34: {counter: medium_tank, at: D6, hull_heading: 1, turret_heading: 1}
  grenadiers: {counter: rifle_squad, owner: axis, nation: germany, at: A1}
  rifles: {counter: rifle_squad, owner: allies, nation: russia, at: G9}
