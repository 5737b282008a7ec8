# Hex 0402 is in column 4 and row 2. The even columns sit half a hex lower.
grid: {columns: 6, rows: 4, tops: flat, low: even}
places:
  - {terrain: woods, at: [0302, 0303]}
  - {terrain: town, at: [0502]}
