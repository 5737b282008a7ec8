title: Fog and guineas
scenario: demo
pieces:
  parson: {at: cockle_bank}
state:
  deck: [gale, gale, false_light, false_light, second_wind, second_wind]
  hand: {smugglers: [fog, guineas], revenue: [guineas, guineas]}
steps:
  - title: Guineas must wait for a search
    do: play_card(smugglers, guineas)
    refused: 5.7
  - do: play_card(smugglers, fog)
  - title: In the fog the Parson walks through the Custom House
    do: move(parson, @gallows_hill)
    cites: [5.4]
  - title: "The dragoons pay: a 3, no wits, 2 kegs, less his 1, less 2 for fog, and 2 for guineas, is 4"
    do: search(dragoons, parson)
    choices: [bribe(revenue), pass]
    dice: [3]
    saw: [suspicion: 1]
    expect: {it: slipped, hand(revenue): [guineas]}
  - title: When both pay, the guineas cancel
    do: search(dragoons, parson)
    choices: [bribe(revenue), bribe(smugglers)]
    dice: [6]
    saw: [suspicion: -1]
    expect: {it: dropped, discards: [fog, guineas, guineas, guineas]}
  - title: There are no more to be had
    do: bribe(revenue)
    refused: 5.7
