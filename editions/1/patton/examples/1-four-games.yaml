title: The four games' scales and lengths
source: summary
scenario: drill
steps:
  - expect:
      "{scale(g).turns for g in Game - {demo}}": [10, 14, 16, 10]
      "{scale(g).km_per_hex for g in Game - {demo}}": [2.8, 3, 2, 7.5]
      "{scale(g).turns_per_day for g in Game - {demo}}": [2, 2, 2, 1]
      "{scale(g).us_units for g in Game - {demo}}": [41, 60, 57, 50]
      "{scale(g).enemy_units for g in Game - {demo}}": [30, 50, 62, 53]
      "{scale(g).us_units + scale(g).enemy_units for g in Game - {demo}}": [71, 110, 119, 103]
      subject(bastogne).title: Raise the Siege!
      subject(prague).last_day: 1945-05-15
    cites: [games]
