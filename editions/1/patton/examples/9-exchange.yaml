title: The defender loses the largest total that is not above the attacker's
scenario: drill
pieces:
  tank1: {at: 0404}
  rifle1: {at: 0404}
  scout: {at: 0403}
  sapper: {at: 0403}
  gren1: {at: 0504}
  fort: {at: 0504}
steps:
  - title: The attacker may give up nothing.
    do: apply(EX, {tank1, rifle1, scout, sapper}, {gren1, fort})
    choices: [[]]
    expect: {count(in_play(US)): 4, count(in_play(Axis)): 2}
  - title: A loss of 2 is too little to cost the defender anything.
    do: exchange({tank1, rifle1, scout, sapper}, {gren1, fort})
    choices: [[scout]]
    expect: {scout.eliminated: true, count(in_play(Axis)): 2}
  - title: A loss of 4 takes the 4. The defender cannot offer the 3.
    do: exchange({tank1, rifle1, sapper}, {gren1, fort})
    choices: [[rifle1]]
    expect: {gren1.eliminated: true, fort.at: 0504}
