title: DD also disrupts them
scenario: drill
pieces:
  tank1: {at: 0404}
  fort: {at: 0504}
steps:
  - do: attack(@0504)
    dice: [5]
    choices: [0604]
    expect: {fort.at: 0604, fort.order: disrupted, tank1.at: 0504}
