title: (06) Russia's activation from start to finish
source: qa
scenario: qa-06
steps:
  - title: There is no battle in Prussia, where Russia has no units
    expect:
      battlefields(): [france, rhine]
  - do: move_and_fight(russia)
    choices:
      - marchers: []          # The source begins after movement.
      - pass
      - area: france
      - group: [f1, f2]       # against Britain
      - group: []             # against Prussia
      - group: [f3, f4, f5]   # against Austria
      - face: face_up         # Britain's two hits
      - face: face_up
      - face: face_up         # Austria's four
      - face: face_up
      - face: face_up
      - face: flipped
      - to: atlantic
      - to: rhine
      - face: face_up         # France's three
      - face: face_up
      - face: face_up
      - area: rhine
      - group: [f6, f7]       # against Austria
      - face: face_up
      - face: flipped
      - to: austria
      - to: prussia
    dice: [1, 6, 6, 1,   2, 2, 6, 3, 5,   4, 1, 5, 2,   1, 3, 1, 5]
    saw:
      - fire(4): 2
      - fire(5): 4
      - fire(4): 3
      - fire(4): 2
      - after: combat()
        expect:
          count(u for u in Unit if u.routed_in != none): 7
    expect:
      stack(france, @france): 1/4
      stack(prussia, @france): 1/2
      stack(russia, @france): 3/1
      stack(britain, @atlantic): 1/1
      stack(france, @rhine): 2/0
      stack(austria, @rhine): 1/2
      stack(prussia, @prussia): 2/0
      stack(france, @prussia): 1/1
      stack(russia, @prussia): 0/1
      stack(austria, @austria): 4/1
      stack(russia, @russia): 1/0
      surrendered(france): false
      count(u for u in Unit if u.routed_in != none): 0
    cites: [rout marker, unbroken]
