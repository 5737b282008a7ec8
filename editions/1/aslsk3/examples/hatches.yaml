title: A hatch opens or closes once in the Advance Phase
scenario: proving-ground
pieces:
  t34: {exposed: true}
  dazed: {counter: medium_tank, at: B6, stunned: stun}
state: {phase: advance_phase}
steps:
  - {do: close_hatch(tiger), refused: 3.7 hatches}
  - {do: open_hatch(t34), refused: 3.7 hatches}
  - {do: open_hatch(tiger), expect: {tiger.exposed: true}}
  - {do: close_hatch(tiger), refused: 3.7 hatches}
  - {do: close_hatch(t34), expect: {t34.exposed: false}}
  - {do: open_hatch(t34), refused: 3.7 hatches}
  - {do: open_hatch(dazed), refused: 7.10 halted}
