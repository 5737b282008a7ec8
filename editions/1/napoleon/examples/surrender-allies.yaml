title: Austria is routed at home and Prussia is undefended, and both surrender
map: europe
pieces:
  f1: {counter: french,   at: austria, count: 3}
  a:  {counter: austrian, at: austria, count: 2, face: flipped}
  f2: {counter: french,   at: prussia, count: 3}
  f3: {counter: french,   at: russia,  count: 2}
state: {active: france}
steps:
  - do: rout_check(@austria)
    expect:
      stack(austria, @austria): 0/2
    cites: [ally at home]
  - title: Two units are too few to take Russia
    do: surrender_check()
    expect:
      "{n for n in Nation if surrendered(n)}": [prussia, austria]
      war_state(austria): armistice
      war_state(russia): at_war
    cites: [empty home, allied surrender]
  - title: With one allied player, an allied win is that player's
    do: allies_win()
    victory: allies
