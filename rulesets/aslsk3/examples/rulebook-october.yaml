title: "The published rules: the same shot after the harvest"
scenario: tiger
options: [rulebook]
state: {month: 10}
steps:
  - expect: {"to_hit_modifiers(tiger, t34, VTT)": 4}
    cites: [season]
