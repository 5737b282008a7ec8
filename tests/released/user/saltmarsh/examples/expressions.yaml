title: Expressions and built-ins
scenario: demo
steps:
  - expect:
      7 // 2 + 7 % 2 + 2 ** 3 - abs(-1): 11
      floor(3:2) + ceil(1.5) / 4: 3/2
      1 <= 2 < 2 or north > south: false
      3 not in 1..2: true
      "{1, 2, 2} + {3} - {2}": [1, 2, 3]
      "{a * b for a in 1..2 for b in 2..3 if a != b}": [2, 3, 6]
      "distinct({2, 1, 2})": [2, 1]
      "sorted({n1, g1, s1}, by=_.strength)": [g1, s1, n1]
      "least({n1, g1, s1}, by=_.strength)": [g1, s1]
      "item(Terrain, 2)": marsh
      "item(Terrain, 9)": none
      "last(rows(crt)) + min(4, 5)": 10
      count(reserve): 2
      "title({north, Side.south})": North and South
      '"{{{ratio(3/2)}}}"': "{3:2}"
      "Going(cost=1, shelter=0) == going(clear)": true
      going(wood): {cost: 3/2, shelter: 1}
      neighbours(@0101): [0102, 0201]
      "around(@0101, 1)": [0101, 0102, 0201]
      region("shore"): [0101, 0102, 0103]
      "distance(@0101, @0302)": 2
      "bearing(@0101, @0103)": 6
      "line(@0101, @0103)": [[0102]]
      "first(routes(@0101, @0302, within=2)).places": [0101, 0201, 0302]
