title: An HQ supports its own units, once, and is exhausted
scenario: drill
pieces:
  hq: {at: 0301}
  rifle1: {at: 0802}
  gren1: {at: 0801}
  gren2: {at: 0902}
steps:
  - {title: The range is 5., do: "support(hq, @0902)", refused: spotting}
  - do: support(hq, @0801)
    dice: [4]
    expect: {gren1.order: disrupted, hq.exhausted: true}
    cites: [7.1.3]
  - {do: "support(hq, @0801)", refused: 7.3.1}
  - {do: refit(hq)}
  - {do: "enter(gren2, @0702)"}
  - {do: "support(hq, @0702)", refused: support limits}
