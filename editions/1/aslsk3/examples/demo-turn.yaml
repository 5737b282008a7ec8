title: A whole game of one turn, in which the T-34 is knocked out
scenario: proving-ground
pieces:
  grenadiers: {at: none}
  rifles: {at: none}
state: {turns: 1, objective: D6}
steps:
  - title: The Allies pass in three phases, and so take the objective
    do: play()
    choices: [pass, pass, pass, "fire(tiger, t34, VTT, AP)", pass]
    dice: [3, 3, 4, 4]
    expect: {score(axis): 4, score(allies): 2}  # The two missing squads count 1 each.
    victory: axis
