title: Had the T-34/85 faced the shot, it would still be destroyed
source: blog
scenario: tiger
pieces:
  t34: {hull_heading: 3, turret_heading: 3}
steps:
  - do: shoot(tiger, t34, VTT, AP)
    dice: [1, 2, 6, 3]
    saw: [facing_hit: front, armour: 11, final_kill_number: 16]
    expect: {it: wreck, t34.wrecked: true}
