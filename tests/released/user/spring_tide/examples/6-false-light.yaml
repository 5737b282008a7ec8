title: A false light and a gale
about: Two cards drown a cargo without a search.
scenario: demo
state:
  deck: [gale, fog, second_wind, second_wind, guineas, guineas, guineas]
  hand: {revenue: [false_light, gale, false_light]}
steps:
  - title: The Revenue lures the Parson on to Long Sand
    do: play_card(revenue, false_light)
    choices: [dupe: parson, to: long_sand]
    expect: {parson.at: long_sand}
  - title: Then the wind gets up
    do: play_card(revenue, gale)
    choices: [shore: chapel]
    expect: {tide: high, parson.at: chapel, parson.kegs: 0}
  - title: With every smuggler in gaol, there is nobody to lure
    set: {meg.at: none, parson.at: none, otter.at: none}
    do: play_card(revenue, false_light)
    refused: 5.5
  - title: The Revenue gets its second wind, and a fourth Crown
    set:
      captain.spent: true
      deck: [gale, fog, second_wind, guineas, guineas, guineas]
      hand(revenue): [false_light, second_wind]
    do: play_card(revenue, second_wind)
    expect:
      captain.spent: false
      count(chit for chit in cup if chit == crown): 4
