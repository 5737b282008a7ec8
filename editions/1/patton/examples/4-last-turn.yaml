title: Both players have the last turn, and then the game ends
scenario: drill
state: {turn: 10}
pieces:
  rifle1: {at: 0304, order: regrouping}
  gren1: {at: 0904, order: regrouping}
steps:
  - title: Neither side has scored, and a tie goes to the Axis.
    do: play()
    saw: [{after: recover(rifle1), expect: {gren1.order: regrouping}}]
    expect: {rifle1.order: steady, gren1.order: steady, turn: 10}
    victory: Axis
