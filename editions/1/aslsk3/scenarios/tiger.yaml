title: A King Tiger waits in the woods
about: >
  The source's example, at the moment of the shot. A T-34/85 has driven from vK4 through vL4 and
  vM5 to vN5, and has spent 3 MP in sight of a buttoned-up King Tiger. The source gives no headings;
  the T-34's is the one that shows its side after that move, as the source says it does.
map: boards-u-v
pieces:
  tiger: {counter: king_tiger, at: uU5, hull_heading: 7, turret_heading: 7}
  t34: {counter: t34_85, at: vN5, hull_heading: 5, turret_heading: 5, moving: true}
state:
  phase: movement_phase
  mp_in_sight: {tiger: {t34: 3}}
