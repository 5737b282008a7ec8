title: In its own activation France fights in Italy and the Rhine, and is routed from the Rhine
map: europe
pieces:
  f1: {counter: french,   at: rhine}
  f2: {counter: french,   at: rhine, face: flipped}
  f3: {counter: french,   at: rhine, face: flipped}
  a:  {counter: austrian, at: rhine, count: 2}
  f4: {counter: french,   at: italy}
  r:  {counter: russian,  at: italy}
  f5: {counter: french,   at: prussia}
  p:  {counter: prussian, at: prussia}
state:
  active: france
  war_state: {prussia: armistice}
steps:
  - title: There is no battle with Prussia, which is under an armistice
    expect:
      battlefields(): [rhine, italy]
      orders_battles(): french
    cites: [French activation]
  - title: The French dice are the source's
    expect:
      unit_dice(france, face_up): 2
    not_cites: [French activation]
  - title: The allies' dice in this activation are our assumption
    expect:
      unit_dice(austria, face_up): 1
    cites: [French activation]
  - title: The Russian is destroyed before it can reply. In the Rhine, the reply routs the French
    do: combat()
    choices:
      - area: italy
      - area: rhine
      - face: face_up
      - to: france
    dice: [2, 5,   3, 4, 5, 6,   1, 6]
    expect:
      r.at: none
      stack(france, @italy): 1/0
      stack(austria, @rhine): 2/0
      stack(france, @france): 1/2
    cites: [French activation, reorganization]
