title: Grain hinders, and woods block
scenario: proving-ground
places:
  D4: {terrain: woods}
  B1: {terrain: grain}
  B3: {terrain: grain}
  B4: {terrain: grain}
  F3: {terrain: building}
pieces:
  grenadiers: {at: D3}
steps:
  - title: A hexspine counts once, and only with grain on both sides
    expect:
      count(grain_in_the_way(@B2, @B5)): 2
      count(grain_in_the_way(@A4, @C4)): 1
      count(grain_in_the_way(@A3, @C3)): 0
      count(grain_in_the_way(@A1, @C1)): 0
  - expect:
      small_arms_firepower(t34): 4
      in_sight(@D2, @D4): true
      in_sight(@F2, @F4): false
      in_sight(@C4, @E4): true
  - do: fire(tiger, t34, VTT, AP)
    refused: sight
  - do: fire_small_arms(t34, grenadiers)
    refused: sight
