title: "The published rules: the King Tiger's shot through the year"
scenario: tiger
options: [rulebook]
steps:
  - title: In May the grain is too short to hinder, which leaves 1 + 3
    set: {month: 5}
    expect: {"to_hit_modifiers(tiger, t34, VTT)": 4}
    cites: [season]
  - {set: {month: 6},  expect: {"to_hit_modifiers(tiger, t34, VTT)": 6}}
  - {set: {month: 9},  expect: {"to_hit_modifiers(tiger, t34, VTT)": 6}}
  - {set: {month: 10}, expect: {"to_hit_modifiers(tiger, t34, VTT)": 4}}
