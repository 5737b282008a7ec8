title: One pip more and the King Tiger misses
scenario: tiger
steps:
  - do: shoot(tiger, t34, VTT, AP)
    dice: [1, 3]
    expect: {it: miss, t34.wrecked: false}
    not_cites: [7.9]
  - title: The source gives no rear armour
    do: armour(t34, rear, hull)
    stops: unknown
