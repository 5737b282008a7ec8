title: The hit on the side of the T-34/85's turret
source: blog
scenario: tiger
steps:
  - do: to_kill(tiger, t34, AP, turret, normal)
    dice: [6, 3]
    saw: [facing_hit: side, kill_number: 27, armour: 8, final_kill_number: 19]
    expect: {it: wreck, t34.wrecked: true}
    cites: [7.9, 7.9 boxed, 7.10]
    not_cites: [7.9 rear, 7.9 critical]
