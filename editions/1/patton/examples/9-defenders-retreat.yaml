title: DR drives the defenders back, and the attacker must follow
scenario: drill
pieces:
  tank1: {at: 0404}
  rifle1: {at: 0404}
  gren1: {at: 0504}
  fort: {at: 0504}
steps:
  - do: fight({tank1, rifle1}, @0504)
    dice: [4]
    choices: [0603, 0604]
    expect:
      it: DR
      "{u.at for u in {gren1, fort}}": [0603, 0604]
      fort.order: steady
      Unit at @0504: [tank1, rifle1]
    cites: [9.6, 9.7]
