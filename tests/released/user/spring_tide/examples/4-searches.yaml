title: Three searches and an acquittal
scenario: demo
pieces:
  meg: {at: saltings}
  dragoons: {at: saltings}
  parson: {at: custom_house}
  otter: {at: long_sand}
  cutter: {at: long_sand}
steps:
  - title: "In the marsh: a 5, no wits, 2 kegs, less Meg's 2 and 1 for cover, is 4"
    do: search(dragoons, meg)
    dice: [5]
    saw: [suspicion: -1]
    expect: {it: slipped, meg.kegs: 2}
  - title: "At the Custom House: a 2, 2 wits, 2 kegs, less the Parson's 1, is 5"
    do: search(captain, parson)
    dice: [2]
    saw: [suspicion: 3]
    expect: {it: dropped, parson.kegs: 1, score(revenue): 1, suspects(captain): [parson]}
  - title: "On the flat: a 4, 1 wit, 3 kegs and 1 for the open, less the Otter's 1, is 8"
    do: search(cutter, otter)
    dice: [4]
    saw: [suspicion: 4]
    expect: {it: taken, otter.kegs: 0, otter.at: none, score(revenue): 4}
  - title: Smugglers do not search
    set: {meg.at: custom_house}
    do: search(meg, parson)
    refused: 4.5
  - title: At dusk the Otter comes home
    do: dusk()
    choices: [home: gullhaven, card: gale, card: gale, card: fog, card: guineas]
    expect: {otter.at: gullhaven, hand(smugglers): [gale, gale], hand(revenue): [fog, guineas]}
