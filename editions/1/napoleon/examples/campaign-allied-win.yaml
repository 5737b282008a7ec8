title: France ends the campaign with one point, and loses
map: europe
state:
  surrendered: {spain: true}
steps:
  - expect:
      french_score(): 1
  - do: play()
    dice: [1, 2, 3, 4]
    victory: allies
