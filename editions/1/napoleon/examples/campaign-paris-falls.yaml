title: The campaign ends as soon as Paris falls
map: europe
pieces:
  f: {counter: french,   at: france, face: flipped}
  a: {counter: austrian, at: rhine,  count: 4}
steps:
  - do: play()
    dice: [6, 5]
    choices:
      - marchers: []
      - move(a_1, @france)
      - company: [a_2, a_3, a_4]
    victory: allies
    cites: [surrender, rout at home]
