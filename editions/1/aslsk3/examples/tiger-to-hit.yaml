title: The King Tiger's chance to hit
source: blog
scenario: tiger
steps:
  - expect:
      distance(tiger.at, t34.at): 14
      metres(14): 560
      to_hit_chart(VTT, AP, "88LL", 14): {black: 9, red: 8}
      to_hit_number(tiger, VTT, AP, 14): 9
      to_hit_modifiers(tiger, t34, VTT): 6
      hits(1 + 2 + 6, 9): true
      hit_location(1, 2): turret
    cites: [3.2.4, case 13, case 17, case 18, case 24]
