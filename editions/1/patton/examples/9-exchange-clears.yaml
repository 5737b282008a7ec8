title: An exchange that empties the hex is followed by an advance
scenario: drill
pieces:
  tank1: {at: 0404}
  rifle1: {at: 0404}
  panzer: {at: 0504, exhausted: true, order: disrupted}
  staff: {at: 0504, order: disrupted}
steps:
  - title: Disrupted units count half, rounded up.
    expect: {exchange_value(panzer): 3, exchange_value(staff): 1, exchange_value(tank1): 7}
  - do: fight({tank1, rifle1}, @0504)
    dice: [2]
    choices: [[rifle1]]
    expect: {it: EX, count(in_play(Axis)): 0, rifle1.at: none, tank1.at: 0504}
