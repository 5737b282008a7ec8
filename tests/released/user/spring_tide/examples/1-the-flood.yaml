title: The flood catches the Parson
about: The Parson gambles on the sands, and the next chit is a Moon.
scenario: demo
pieces:
  cutter: {at: cockle_bank}
steps:
  - title: At low water Meg may walk out to the sands, but her channel is dry
    do: move(meg, @saltings)
    refused: 3.2
  - expect:
      destinations(meg): [beacon, chapel, cockle_bank]
  - do: move(parson, @long_sand)
  - title: The Parson scrambles ashore without his kegs, and the cutter floats
    do: turn_the_tide()
    choices: [shore: reeds]
    expect: {tide: high, parson.at: reeds, parson.kegs: 0, cutter.at: cockle_bank, meg.kegs: 2, score(revenue): 0}
  - title: Now the sands are closed to all but boats
    do: move(captain, @long_sand)
    refused: 3.2
  - do: move(cutter, @beacon)
    cites: [3.3]
  - title: Meg takes the ferry, and sells both kegs in Thornby
    do: move(meg, @thornby)
    expect: {meg.kegs: 0, score(smugglers): 2}
  - title: The ebb harms nobody
    set: {captain.at: long_sand}
    do: turn_the_tide()
    expect: {tide: low, captain.at: long_sand}
