title: Only able units in the contested hex attack
scenario: proving-ground
pieces:
  tiger: {stunned: stun}
  rifles: {at: D2}
  grenadiers: {at: D6}
state: {combat_hex: D2}
steps:
  - {do: "attack_infantry(tiger, rifles)", refused: 7.10 stun}
  - {do: "assault(grenadiers, t34)", refused: 3.8}
