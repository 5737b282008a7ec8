title: Hatches and advances wait for the Advance Phase
scenario: proving-ground
steps:
  - {do: open_hatch(tiger), refused: 3.7 hatches}
  - {do: "advance(rifles, @G8)", refused: 3.7}
