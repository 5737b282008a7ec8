title: A forced march uses both allowances, one after the other
scenario: drill
pieces:
  tank1: {at: 0101, movement: 6}
  tank2: {at: 0104, movement: 5}
  scout: {at: 0101}
  rifle1: {at: 0102}
  hq: {at: 0102}
steps:
  - {title: No back., do: "force_march(rifle1, @0801)", refused: 8.3}
  - {do: "force_march(hq, @1201)", refused: 8.3.1}
  - {title: An ordinary move gets there., do: "force_march(tank1, @0701)", refused: 8.3}
  - {do: "force_march(tank1, @1301)", refused: 8.3}
  - title: Six hexes of road on the front, and five on the back.
    do: force_march(tank1, @1201)
    expect: {tank1.at: 1201, tank1.exhausted: true, allowance(tank1): 5, can_move(tank1): false}
  - title: Allowances of 5 and 5 buy two clear hexes each. The odd points do not add up to a fifth.
    expect:
      "@0507 in march_destinations(tank2)": false
      "@0506 in march_destinations(tank2)": true
  - {title: Nor can it follow a move., do: "move(scout, @0201)"}
  - {do: "force_march(scout, @1407)", refused: movement}
