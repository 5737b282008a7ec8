title: (04) Austria gathers in the Rhine
source: qa
scenario: qa-04
steps:
  - title: The Austrians in France cannot go straight to the French in the Rhine
    do: move(a1, @rhine)
    refused: 10.11
  - title: From Warsaw it is too far without a forced march
    do: move(a3, @rhine)
    refused: movement
    expect:
      allowance(a3): 1
      distance(@warsaw, @rhine): 2
  - title: Prussia is at peace, but may be crossed
    expect:
      can_march(a3, @warsaw, @prussia): true
      must_stop(a3, @prussia): false
      can_march(a3, @prussia, @rhine): true
  - title: Four units march from Austria, and one force-marches from Warsaw and rolls a 3
    do: movement()
    choices:
      - marchers: [a3]
      - move(a5, @rhine)
      - company: [a6, a7, a8]
      - move(a3, @rhine)
      - pass
    dice: [3]
    saw:
      - march_losses(3): one_hit
    expect:
      a3.face: flipped
      stack(austria, @rhine): 4/1
      stack(france, @rhine): 2/0
      stack(austria, @warsaw): 0/1
      stack(austria, @austria): 0/0
      stack(austria, @france): 1/1
    cites: [forced march, march attrition, 3.1]
    not_cites: [sea attrition]
