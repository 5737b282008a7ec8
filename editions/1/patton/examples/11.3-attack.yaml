title: Patton changes a result once
scenario: drill
options: [patton]
pieces:
  patton: {at: 0404}
  tank1: {at: 0404}
  rifle1: {at: 0403}
  fort: {at: 0504}
steps:
  - expect:
      "{outcome(r, {tank1, rifle1}) for r in Result}": [AE, AD, NE, AD, DD, DE, DE]
      "{outcome(r, {rifle1}) for r in Result}": [AE, AD, NE, EX, DR, DD, DE]
    cites: [11.3.5]
  - title: A 3 at 2:1 is DR. It becomes DD, and does not run on to DE.
    do: fight({tank1}, @0504)
    dice: [3]
    choices: [0604]
    expect: {it: DD, fort.at: 0604, fort.order: disrupted}
