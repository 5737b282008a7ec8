title: A game of one turn, in which a squad storms the Tiger and the Allies win a tie
scenario: proving-ground
pieces:
  t34: {wrecked: true}
  rifles: {at: D3}
  fallen: {counter: rifle_squad, owner: axis, nation: germany}
state: {turns: 1}
steps:
  - title: 3 for the T-34 and 1 for the objective, against 3 for the Tiger and 1 for a squad
    do: play()
    choices: [pass, pass, "advance(rifles, @D2)", "assault(rifles, tiger)", pass, pass, pass]
    dice: [3, 3, 1, 3]
    expect: {score(axis): 4, score(allies): 4, forces(axis): [grenadiers]}
    victory: allies
