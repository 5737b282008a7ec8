title: Leaving a zone costs one more, and cannot lead straight into another
scenario: drill
pieces:
  rifle1: {at: 0701}
  rifle2: {at: 0701}
  gren1: {at: 0702}
steps:
  - title: Both road hexes beside 0701 are in the zone too.
    do: move(rifle1, @0601)
    refused: 8.4.5
  - do: enter(gren1, @0801)
  - expect: {"step_cost(rifle1, @0701, @0601)": 2, "step_cost(rifle1, @0601, @0501)": 1}
    cites: [8.4.2]
  - {do: "move(rifle1, @0101)", refused: 8.2}
  - {do: "move(rifle1, @0201)", expect: {rifle1.at: 0201}}
  - title: A unit may step out of the zone and back in, here by way of 0601.
    do: move(rifle2, @0702)
    expect: {"can_step(rifle1, @0601, @0702)": true, rifle2.at: 0702}
