title: Cards, and who moves first
scenario: demo
steps:
  - title: Five cards each, of the twelve
    do: deal()
    choices: [levy, march, levy, forced_march, march, march, march, levy, forced_march, forced_march]
    expect:
      hand(west): [levy, levy, march, march, forced_march]
      hand(east): [levy, march, march, forced_march, forced_march]
      count(deck): 2
      sees(west, hand(west)): true
      sees(west, hand(east)): false
      sees(west, deck): false
  - title: East's three orders beat West's two, in any turn
    do: play_cards()
    choices: [march, forced_march]
    expect:
      hand(west): [levy, levy, march, forced_march]
      orders(played(west)): 2
      orders(played(east)): 3
      order_of_play(1): [east, west]
      order_of_play(2): [east, west]
  - title: With equal cards they take turns to lead
    do: play_cards()
    choices: [levy, levy]
    expect:
      orders(levy): 1
      order_of_play(1): [west, east]
      order_of_play(2): [east, west]
      order_of_play(3): [west, east]
