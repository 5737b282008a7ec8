title: The hit table, as we infer it
map: europe
steps:
  - expect:
      "{hits(die) for die in 1..6}": [1, 2, 0, 0, 0, 0]
  - do: fire(3)
    dice: [2, 2, 1]
    expect: {it: 5}
