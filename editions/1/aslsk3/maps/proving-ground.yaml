title: A flat field, with the Axis to the north
grid: {columns: A..G, rows: 9}
places:
  - {edge_of: axis, at: [A1, B1, C1, D1, E1, F1, G1]}
  - {edge_of: allies, at: [A9, B9, C9, D9, E9, F9, G9]}
