title: With crawling, a disrupted unit may move one hex
scenario: drill
options: [crawling]
pieces:
  tank1: {at: 0301, order: disrupted}
  tank2: {at: 0304}
steps:
  - {expect: {allowance(tank1): 0, allowance(tank2): 10}}
  - {do: "move(tank1, @0501)", refused: 8.2}
  - {do: "move(tank1, @0401)", expect: {tank1.exhausted: true}, cites: [crawling, minimum]}
