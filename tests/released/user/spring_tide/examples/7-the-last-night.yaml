title: The last night
about: The Smugglers are one point behind. To keep it short, the cup starts with only four chits.
scenario: demo
pieces:
  meg: {at: beacon}
  otter: {spent: true}
  parson: {spent: true}
  dragoons: {spent: true}
  captain: {spent: true}
  cutter: {spent: true}
state:
  nights_past: 4
  score: {smugglers: 3, revenue: 4}
  cup: [lantern, crown, moon, moon]
  deck: [second_wind]
  discards: [gale, gale, fog, false_light, false_light, guineas, guineas]
  hand: {smugglers: [guineas, second_wind]}
steps:
  - title: A tie would do at high water
    set: {score(smugglers): 4, tide: high}
    expect: {winner(): smugglers}
  - title: But not at low
    set: {tide: low}
    expect: {winner(): revenue}
  - title: Meg loses her kegs to the flood, but the Parson gets his second wind and hurries to the Abbey
    set: {score(smugglers): 3}
    do: play()
    choices:
      # Dusk. The deck runs out after one card, and the Smugglers have one too many.
      - card: second_wind
      - card: fog
      - card: fog
      - card: gale
      - card: false_light
      # The Revenue has no band left for its chit.
      - chit: crown
      - chit: lantern
      - band: meg
      - play_card(smugglers, second_wind)
      - move(meg, @cockle_bank)
      # The card has readied the others, and put a Lantern back.
      - chit: lantern
      - band: parson
      - hurry(parson, guineas)
      - move(parson, @abbey)
      - chit: moon
      - shore: saltings
    saw:
      - pace(parson): 3
    expect:
      score(smugglers): 5
      meg.kegs: 0
      tide: high
      hand(smugglers): [second_wind]
      hand(revenue): [gale, false_light]
      nights_past: 5
    victory: smugglers
