title: AD leaves two markers, so the attackers lose their next turn
scenario: drill
pieces:
  hq: {at: 0304}
  tank1: {at: 0403}
  rifle1: {at: 0404}
  panzer: {at: 0504}
steps:
  - do: fight({tank1, rifle1}, @0504)
    dice: [1]
    expect: {it: AD, tank1.order: doubly_disrupted, rifle1.order: doubly_disrupted}
  - {do: recovery_phase(US), expect: {tank1.order: disrupted}, cites: [10.1.2]}
  - {do: recovery_phase(US), expect: {tank1.order: steady}, cites: [10.1]}
