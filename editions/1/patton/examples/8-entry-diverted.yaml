title: A turn later, it comes on at the nearest road hex
scenario: drill
state: {turn: 3}
pieces:
  tank1: {arrives: 2, entry: [0101, 0501], delayed_to: 3}
  gren1: {at: 0101}
  gren2: {at: 0501}
steps:
  - {title: It is delayed only once., do: delay_reinforcements(US), expect: {tank1.delayed_to: 3}}
  - {expect: {entry_hexes(tank1): [0201, 0401, 0601]}, cites: [8.6.5]}
  - {do: "reinforce(tank1, @0201)", expect: {tank1.at: 0201}}
