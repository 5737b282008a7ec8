title: Rivers, swamps and disruption change strengths unit by unit
scenario: drill
pieces:
  tank1: {at: 1003}
  rifle1: {at: 1004}
  sapper: {at: 1105}
  tank2: {at: 1105}
  rifle2: {at: 1103}
  fort: {at: 1104, order: disrupted}
  gren1: {at: 1104}
places:
  1004: {terrain: swamp}
  1105: {terrain: swamp}
steps:
  - {expect: {"attack_strength(rifle2, @1104)": 4}, not_cites: [9.2.1, 9.2.2]}
  - {expect: {"attack_strength(tank1, @1104)": 6}, cites: [9.2.1], not_cites: [river reading]}
  - expect: {"attack_strength(sapper, @1104)": 1, "attack_strength(tank2, @1104)": 3}
    cites: [9.2.2]
  - title: The river comes first, so 4 becomes 3 and then 1.
    expect: {"attack_strength(rifle1, @1104)": 1}
    cites: [9.2.1, 9.2.2, river reading]
  - {expect: {defence(fort): 2}, cites: [5.3.4, 9.2.3]}
  - {expect: {defence(gren1): 4}, not_cites: [9.2.3]}
  - expect: {"odds({tank1, rifle1, sapper, rifle2}, @1104)": 2}
  - title: On dry land, one unit across the river makes 6 against 6.
    set: {rifle1.at: 1003}
    expect: {"odds({tank1}, @1104)": 1}
    not_cites: [river reading]
  - title: Two lose a point each, and make 6 + 3.
    expect: {"odds({tank1, rifle1}, @1104)": 3:2}
    cites: [river reading]
