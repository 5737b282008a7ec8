title: Disruption does not add up
scenario: drill
pieces:
  gren1: {at: 0404}
  gren2: {at: 0404, order: regrouping}
  fort: {at: 0405, order: doubly_disrupted}
steps:
  - {do: disrupt(gren1), expect: {gren1.order: disrupted}, cites: [5.3.2]}
  - {do: disrupt(gren1), expect: {gren1.order: disrupted}, not_cites: [R disrupted]}
  - {do: disrupt(gren2), expect: {gren2.order: disrupted}, cites: [R disrupted]}
  - {do: disrupt(fort), expect: {fort.order: doubly_disrupted}}
