title: France ends the campaign with two points, and wins
map: europe
pieces:
  f1: {counter: french, at: rhine}
state:
  war_state: {britain: peace}
  surrendered: {spain: true}
steps:
  - title: Each turn has an order roll, and Britain's roll to join the war
    do: play()
    dice: [1, 6,   1, 6,   1, 6,   1, 6]
    choices:
      - marchers: []
      - pass
      - marchers: []
      - pass
      - marchers: []
      - pass
      - marchers: []
      - pass
    victory: french
