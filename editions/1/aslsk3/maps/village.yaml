title: A village among fields
assumed: Made up for the demo scenario.
grid: {columns: A..K, rows: 7}
places:
  - {terrain: building, at: [F4, G3, G5]}
  - {terrain: woods, at: [C2, D2, D6, I1, I6, J6]}
  - {terrain: grain, at: [C4, C5, D4, E1, F1, F6, F7, G7]}
  - {edge_of: allies, at: [A1, A2, A3, A4, A5, A6, A7]}
  - {edge_of: axis, at: [K1, K2, K3, K4, K5, K6, K7]}
