title: "The published rules: the King Tiger's shot in September"
scenario: tiger
options: [rulebook]
state: {month: 9}
steps:
  - expect: {"to_hit_modifiers(tiger, t34, VTT)": 6}
