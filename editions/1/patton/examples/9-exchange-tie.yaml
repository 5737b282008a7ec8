title: The defender chooses between equal totals
scenario: drill
pieces:
  tank1: {at: 0404}
  gren1: {at: 0504}
  gren2: {at: 0504}
steps:
  - do: exchange({tank1}, {gren1, gren2})
    choices: [[tank1], [gren2]]
    expect: {gren1.at: 0504, gren2.eliminated: true}
