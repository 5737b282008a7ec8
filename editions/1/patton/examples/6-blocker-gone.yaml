title: Supply returns once the blocking unit has gone
scenario: drill
pieces:
  hq: {at: 0501}
  rifle1: {at: 0601}
  gren1: {at: 0202}
  panzer: {at: 0105, exhausted: true}
steps:
  - {do: check_supply(US), expect: {hq.supplied: false, rifle1.supplied: false}}
  - title: The blocker marches off. Nothing changes until the next check.
    do: move(gren1, @0205)
    expect: {hq.supplied: false}
  - {do: check_supply(US), expect: {hq.supplied: true, rifle1.supplied: true}}
  - title: A unit with no zone still blocks the hex that it stands in.
    do: enter(panzer, @0101)
    expect: {"open_to_supply(@0201, US)": true, "open_to_supply(@0101, US)": false}
  - {do: check_supply(US), expect: {hq.supplied: false}}
  - do: eliminate(panzer)
  - {do: check_supply(US), expect: {hq.supplied: true, rifle1.supplied: true}}
