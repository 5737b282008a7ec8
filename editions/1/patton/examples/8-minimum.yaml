title: One hex is always affordable
scenario: drill
pieces:
  tank1: {at: 1004}
  fort: {at: 1107}
places:
  1104: {terrain: woods}
  1007: {terrain: swamp}
steps:
  - title: Woods over a river cost 10, which is just what the tank has.
    do: move(tank1, @1104)
    expect: {tank1.exhausted: false}
  - title: Swamp over a river costs 6, and the fortress unit has 4. It has no back to turn to.
    do: move(fort, @1007)
    expect: {fort.at: 1007, fort.exhausted: false}
    cites: [minimum]
