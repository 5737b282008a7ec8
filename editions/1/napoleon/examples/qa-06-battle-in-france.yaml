title: (06) The battle in France
source: qa
scenario: qa-06
steps:
  - title: The French have nine dice
    expect:
      attack_dice(fighting(france, @france)): 9
  - title: They roll four against Britain and five against Austria
    do: french_attack(@france)
    choices:
      - group: [f1, f2]       # against Britain
      - group: []             # against Prussia
      - group: [f3, f4, f5]   # against Austria
      - face: face_up         # Britain's two hits
      - face: face_up
      - face: face_up         # Austria's four
      - face: face_up
      - face: face_up
      - face: flipped
    dice: [1, 6, 6, 1,   2, 2, 6, 3, 5]
    saw:
      - fire(4): 2
      - fire(5): 4
    expect:
      stack(france, @france): 4/1
      stack(britain, @france): 0/2
      stack(prussia, @france): 1/2
      stack(austria, @france):
        is: 0/3
        printed: 0/4
        because: Three hits flip three of the four Austrians, and the fourth eliminates one.
      stack(russia, @france): 3/1
  - title: Britain and Austria have only flipped units
    expect:
      routing(@france): [britain, austria]
  - title: South France is no nearer Austria than France is
    do: rout_move(austria, @france, @south_france)
    refused: towards home
    expect:
      distance_home(austria, @france): 2
      distance_home(austria, @south_france): 2
  - title: Italy is nearer, but does not touch France
    do: rout_move(austria, @france, @italy)
    refused: rout movement
  - title: Only the British may take to the sea
    do: rout_move(austria, @france, @mediterranean)
    refused: rout to sea
  - title: Both reorganize and fall back
    do: rout_check(@france)
    choices:
      - to: atlantic
      - to: rhine
    saw:
      - after: reorganize(britain, @france)
        expect:
          stack(britain, @france): 1/1
      - after: reorganize(austria, @france)
        expect:
          stack(austria, @france):
            is: 1/2
            printed: 2/2
            because: The source turns up half of four Austrians, but only three are left.
    expect:
      stack(britain, @atlantic): 1/1
      count(u for u in units(austria, @rhine) if u.routed_in == @france):
        is: 3
        printed: 4
        because: The eliminated Austrian is still counted, each time the routed units are named.
    not_cites: [10.11, sea attrition]
  - title: Prussia rolls one die and Russia three
    do: allied_attack(@france)
    choices: [face: face_up, face: face_up, face: face_up]
    dice: [4, 1, 5, 2]
    saw:
      - fire(4): 3
    expect:
      attack_dice(units(prussia, @france)): 1
      attack_dice(units(russia, @france)): 3
      stack(france, @france): 1/4
      stack(prussia, @france): 1/2
      stack(russia, @france): 3/1
  - title: Nobody else routs
    expect:
      routing(@france): []
