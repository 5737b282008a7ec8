title: (03) With only two Russians in Warsaw, Austria earns both bonuses
source: qa
scenario: qa-03
pieces:
  r3: {at: none}
  r4: {at: none}
steps:
  - expect:
      bonus(austria): 2
      reinforcement(austria): 3
