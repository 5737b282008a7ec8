title: A King Tiger fires on a moving T-34/85
source: blog
scenario: tiger
steps:
  - do: shoot(tiger, t34, VTT, AP)
    dice: [1, 2, 6, 3]
    saw:
      - "to_hit_number(tiger, VTT, AP, 14)": 9
      - grain_in_the_way: [[vO4], [vN4, vO5]]
      - to_hit_modifiers: 6
      - "hits(9, 9)": true
      - hit_location: turret
      - facing_hit: side
      - kill_number: 27
      - armour: 8
      - final_kill_number: 19
      - "damage(9, 19, turret, AP)": wreck
    expect: {t34.wrecked: true}
    cites: [3.2.4, case 13, case 17, case 18, case 24, 7.9, 7.9 boxed, 7.10]
