title: Pool points need range, but no friend next to the target
scenario: drill
state: {support_points: 4}
pieces:
  hq: {at: 0301}
  gren1: {at: 0801}
  gren2: {at: 0801}
  fort: {at: 0901}
  panzer: {at: 0306}
steps:
  - {title: The range is 5., do: "bombard(@0901, 1)", refused: pool}
  - {do: "bombard(@0801, 5)", refused: pool}
  - {do: "bombard(@0801, 0)", refused: pool}
  - do: bombard(@0801, 3)
    dice: [4]
    expect: {gren1.order: disrupted, gren2.order: disrupted, support_points: 1}
  - {do: "bombard(@0801, 1)", refused: support limits}
  - {do: "bombard(@0306, 1)", dice: [5], expect: {panzer.order: steady, support_points: 0}}
  - title: Only a heavy attack can eliminate.
    do: shell(@0901, 6)
    dice: [6]
    expect: {fort.eliminated: true}
