title: Supply runs from the source to the HQ, and on to its own units in range
scenario: drill
pieces:
  hq: {at: 0301, supplied: false}
  tank1: {at: 1101, supplied: false}
  tank2: {at: 1201}
  stray: {at: 0301}
  gren1: {at: 1406}
steps:
  - title: The range is 8. The HQ is checked first, so tank1 is back in supply at once.
    do: check_supply(US)
    expect: {hq.supplied: true, tank1.supplied: true, tank2.supplied: false, stray.supplied: false}
    cites: [6.1.2, 6.1.5]
  - title: The other side is not checked until its own phase.
    expect: {gren1.supplied: true, traces_supply(gren1): false}
  - do: disrupt(hq)
  - {expect: {traces_supply(hq): true, traces_supply(tank1): false}, cites: [5.3.4]}
