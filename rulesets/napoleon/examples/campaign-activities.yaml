title: The campaign's activities
map: europe
pieces:
  r1: {counter: russian, at: warsaw, face: flipped}
  r:  {counter: russian, at: russia, count: 3}
  r5: {counter: russian}
  r6: {counter: russian, face: flipped}
  s:  {counter: spanish}
state:
  war_state: {prussia: armistice, austria: armistice}
  surrendered: {austria: true}
steps:
  - title: Prussia stays out on a 3
    do: activate(prussia)
    dice: [3]
    expect:
      war_state(prussia): armistice
  - title: and joins on a 2
    do: activate(prussia)
    dice: [2]
    expect:
      war_state(prussia): at_war
  - title: Austria has surrendered, and does not roll
    do: activate(austria)
  - title: Otherwise it would join on a 3, but not on a 4
    expect:
      joins_war(austria, 3): true
      joins_war(austria, 4): false
  - title: Russia could reinforce, but chooses to move
    do: activate(russia)
    choices: [activity: move_and_combat, marchers: [], pass]
    expect: {r1.face: flipped}
  - title: Russia has three points, but one flipped unit and room for only one more
    do: activate(russia)
    choices:
      - activity: reinforcements
      - area: warsaw
      - area: russia
    expect:
      stack(russia, @warsaw): 1/0
      stack(russia, @russia): 4/0
      r6.at: none
  - title: With nothing to reinforce, it goes straight to movement
    do: activate(russia)
    choices: [marchers: [], pass]
    cites: [activation]
  - title: With nothing to move, Spain reinforces
    do: activate(spain)
    expect: {s.at: spain}
