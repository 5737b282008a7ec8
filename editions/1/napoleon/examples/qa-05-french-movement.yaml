title: (05) The French move out of France
source: qa
scenario: qa-05
steps:
  - title: They may go from enemy to enemy, and two units in the Rhine do not stop them
    expect:
      can_march(f_1, @france, @rhine): true
      must_stop(f_1, @rhine): false
    cites: [10.12]
  - title: Six Prussians under an armistice do not count
    expect:
      must_stop(f_1, @prussia): false
    cites: [armistice]
  - title: Four Austrians and a British unit in South France close the road to Spain
    do: move(f_5, @spain)
    refused: 10.12
    expect:
      count(enemy_units(france, @south_france)): 5
  - title: Warsaw is three areas away, and needs a forced march
    do: move(f_2, @warsaw)
    refused: movement
  - title: The moves, and then the attrition rolls
    do: movement()
    choices:
      - marchers: [f_2, f_3, f_4]
      - move(f_1, @italy)
      - company: []
      - move(f_2, @warsaw)
      - company: [f_3]
      - sail(f_4, @russia)
      - move(f_5, @south_france)
      - company: [f_6, f_7]
      - pass
    dice: [1, 5, 3, 2]
    saw:
      - {after: forced_march_check(f_2), expect: {f_2.at: warsaw, f_2.face: face_up}}
      - {after: forced_march_check(f_3), expect: {f_3.at: none}}
      - {after: forced_march_check(f_4), expect: {f_4.at: russia, f_4.face: flipped}}
      - {after: sea_check(f_4), expect: {f_4.at: none}}
    expect:
      count(u for u in f if u.moved):
        is: 7
        printed: 8
        because: The source lists 1 + 2 + 1 + 3 units moving, and 3 of the 10 stay behind.
      stack(france, @france): 3/0
      stack(france, @south_france): 3/0
      stack(france, @italy): 1/0
      stack(france, @warsaw): 1/0
      stack(france, @russia): 0/0
    cites: [10.12, sea, march attrition, sea attrition, 3.1]
