title: Orders, pinning and the levy
scenario: demo
pieces:
  west_knights: {at: mill}
  west_archers: {at: west_hall, steps: 1}
  west_spears: {at: orchard}
  west_decoy: {steps: 0}
  east_spears: {at: high_tor, steps: 2}
state: {played: {west: march, east: levy}}
steps:
  - title: A march moves two blocks, and no third is asked for
    do: command(west)
    choices: ["move(west_knights, @high_tor)", "move(west_archers, @bridge)"]
    expect: {west_knights.at: high_tor, west_knights.moved: true}
    not_cites: [2.5]
  - title: No block moves twice
    do: move(west_archers, @barrow)
    refused: 3.1
  - title: The knights have pinned the spears
    do: move(east_spears, @quarry)
    refused: 3.2
  - title: A levy brings the spears from two steps to three
    do: command(east)
    choices: [east_spears]
    expect: {east_spears.steps: 3, "sees(west, east_spears.steps)": false}
  - title: Only a reduced block of one's own, on the map, can gain. A house need not move
    set: {played(west): levy, west_archers.steps: 3}
    do: command(west)
    choices: [block: none, pass]
    expect: {west_spears.at: orchard}
