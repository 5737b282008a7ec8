title: Who is reluctant to face a tank
scenario: proving-ground
pieces:
  conscripts: {counter: rifle_squad, owner: allies, nation: russia, quality: inexperienced, at: A5}
  fucilieri: {counter: rifle_squad, owner: axis, nation: italy, at: B5}
  militia: {counter: rifle_squad, owner: axis, nation: italy, quality: second_line, at: B5}
  tenente: {counter: leader, owner: axis, nation: italy, at: A5}
  pinned: {counter: rifle_squad, owner: allies, nation: russia, at: F5, pinned: true}
state: {phase: advance_phase}
steps:
  - title: A leader helps neither the enemy nor himself
    expect:
      paatc_modifiers(rifles): 0
      paatc_modifiers(conscripts): 1
      paatc_modifiers(fucilieri): 1
      paatc_modifiers(militia): 0
      paatc_modifiers(tenente): 0
  - do: advance(pinned, @F4)
    refused: losses
  - do: advance(conscripts, @B5)
    refused: movement
