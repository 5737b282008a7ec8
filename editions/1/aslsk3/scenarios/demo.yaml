title: The village
about: >
  Two Russian tanks and two squads have four turns to take the house at F4 from a German heavy tank,
  two squads and a leader. An enemy tank is worth 3, an infantry counter 1 and the house 1.
assumed: Made up, to show the vehicle rules in play.
map: village
options: [stand_ins]
pieces:
  tiger: {counter: heavy_tank, at: I4, hull_heading: 9, turret_heading: 9}
  grenadiers: {counter: rifle_squad, owner: axis, nation: germany, at: G3}
  pioneers: {counter: rifle_squad, owner: axis, nation: germany, at: G5}
  sergeant: {counter: leader, owner: axis, nation: germany, at: G5}
  anna: {counter: medium_tank, at: B2, hull_heading: 3, turret_heading: 3}
  boris: {counter: medium_tank, at: C6, hull_heading: 3, turret_heading: 3}
  guards: {counter: rifle_squad, owner: allies, nation: russia, at: D2}
  rifles: {counter: rifle_squad, owner: allies, nation: russia, at: D6}
state:
  objective: F4
