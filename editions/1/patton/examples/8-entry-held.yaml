title: With its entry hexes in enemy hands, a reinforcement waits a turn
scenario: drill
state: {turn: 2}
pieces:
  tank1: {arrives: 2, entry: [0101]}
  tank2: {arrives: 3, entry: [0101]}
  panzer: {arrives: 2, entry: [1401]}
  rifle1: {at: 1401}
  gren1: {at: 0101}
steps:
  - do: delay_reinforcements(US)
    expect: {tank1.delayed_to: 3, tank2.delayed_to: none, panzer.delayed_to: none}
  - {do: "reinforce(tank1, @0201)", refused: 8.6.5}
