title: A friend opens an enemy zone to supply, unless disrupted
about: The source is in the corner. The zone of gren1 covers both ways in, 0102 and 0201.
scenario: drill
pieces:
  hq: {at: 0501}
  rifle1: {at: 0401}
  gren1: {at: 0202}
steps:
  - {do: check_supply(US), expect: {hq.supplied: false, rifle1.supplied: false}}
  - do: move(rifle1, @0201)
  - {do: check_supply(US), expect: {hq.supplied: true, rifle1.supplied: true}}
  - do: disrupt(rifle1)
  - {expect: {"open_to_supply(@0201, US)": false, traces_supply(hq): false}, cites: [6.1.2]}
  - title: One steady unit in the hex is enough.
    do: enter(rifle2, @0201)
    expect: {traces_supply(hq): true}
