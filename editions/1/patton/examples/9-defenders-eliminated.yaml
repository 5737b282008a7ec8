title: After DE, two of three attackers advance
scenario: drill
pieces:
  tank1: {at: 0404}
  tank2: {at: 0404}
  rifle1: {at: 0403}
  gren1: {at: 0504}
steps:
  - do: fight({tank1, tank2, rifle1}, @0504)
    dice: [5]
    choices: [[tank2, rifle1]]
    expect: {it: DE, gren1.eliminated: true, Unit at @0504: [tank2, rifle1], tank1.exhausted: true}
