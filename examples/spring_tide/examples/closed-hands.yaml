title: With closed hands, only its owner sees a card that is dealt
scenario: demo
options: [closed_hands]
steps:
  - do: deal(revenue)
    choices: [fog]
    seen_by: {card: [revenue]}
    expect:
      hand(revenue): [fog]
      count(deck): 9
      sees(revenue, hand(revenue)): true
      sees(smugglers, hand(revenue)): false
      sees(revenue, deck): false
      sees(smugglers, discards): true
    cites: ["6.1"]
  - title: An empty deck is made anew from the discards
    set:
      deck: []
      discards: [gale, gale, false_light, false_light, second_wind, second_wind, guineas, guineas, guineas]
    do: deal(smugglers)
    choices: [gale]
    expect: {count(deck): 8, discards: [], hand(smugglers): [gale]}
