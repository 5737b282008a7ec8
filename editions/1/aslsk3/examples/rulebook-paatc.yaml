title: "The published rules: who takes the PAATC"
scenario: proving-ground
options: [rulebook]
pieces:
  captain: {counter: leader, owner: allies, nation: russia, at: D3}
  militia: {counter: rifle_squad, owner: axis, nation: italy, quality: second_line, at: B5}
  bersaglieri: {counter: rifle_squad, owner: axis, nation: italy, quality: elite, at: B5}
  partners: {counter: rifle_squad, owner: axis, nation: minor, at: B5}
steps:
  - expect:
      needs_paatc(captain, @D2): false
      needs_paatc(rifles, @D2): true
      paatc_modifiers(militia): 1
      paatc_modifiers(partners): 1
      paatc_modifiers(bersaglieri): 0
      paatc_modifiers(grenadiers): 0
