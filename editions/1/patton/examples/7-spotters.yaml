title: Who cannot spot for an HQ
scenario: drill
pieces:
  hq: {at: 0404}
  gren1: {at: 0504}
  rifle1: {at: 0503, order: disrupted}
  rifle2: {at: 0505, supplied: false}
  stray: {at: 0604}
  sapper: {at: 0704}
steps:
  - title: Not itself, nor a unit that is disrupted, out of supply, a stranger or two hexes off.
    do: support(hq, @0504)
    refused: spotting
  - do: enter(sapper, @0603)
  - {do: "support(hq, @0504)", dice: [3], expect: {gren1.order: steady}}
