title: (06) The battle in the Rhine
about: The position is that after the battle in France, whose routed Austrians have come here.
source: qa
scenario: qa-06
pieces:
  f1: {face: flipped}
  f2: {face: flipped}
  f3: {face: flipped}
  b1: {at: atlantic, routed_in: france}
  b2: {at: atlantic, routed_in: france, face: flipped}
  a1: {at: none}
  a2: {at: rhine, routed_in: france}
  a3: {at: rhine, routed_in: france, face: flipped}
  a4: {at: rhine, routed_in: france, face: flipped}
steps:
  - title: The routed Austrians take no part
    expect:
      fighting(austria, @rhine): [a5, a6]
    cites: [rout marker]
  - title: Both French units attack Austria, which spends its two hits on its face-up unit
    do: french_attack(@rhine)
    choices:
      - group: [f6, f7]
      - face: face_up
      - face: flipped
    dice: [1, 3, 1, 5]
    saw:
      - fire(4): 2
    expect:
      f6.target:
        is: austria
        printed: britain
        because: The dice are said to be rolled against the British, who are not in this battle.
      stack(france, @rhine):
        is: 2/0
        printed: 2/1
        because: The map shows two French units, and they have just rolled four dice.
      a5.at: none
      tally(fighting(austria, @rhine)): 0/1
      tally(fighting(russia, @rhine)): 0/1
  - title: Austria routs, and so does Russia, which was not attacked
    expect:
      routing(@rhine): [austria, russia]
      refuges(austria, @rhine): [austria]
      refuges(russia, @rhine): [prussia, austria]
      home(russia):
        is: russia
        printed: austria
        because: Prussia, where the Russians go, is no nearer Austria than the Rhine is.
  - title: Half of one unit is none, so neither reorganizes
    do: rout_check(@rhine)
    choices:
      - to: austria
      - to: prussia
    expect:
      a6.at: austria
      a6.face: flipped
      r5.at: prussia
      r5.face: flipped
      stack(austria, @rhine): 1/2
  - title: Only the French are left, so the battle is over
    expect:
      contested(@rhine): false
