# Hex 0402 is in column 4 and row 2. The even columns sit half a hex lower.
grid: {columns: 6, rows: 4, tops: flat, low: even}
places:
  - {terrain: woods, at: [0302, 0303]}
  - {terrain: town, at: [0502]}
edges:
  - {road: true, along: [0502, 0602, 0603]}  # From centre to centre.
  - {stream: true, between: [0104/0203, 0104/0204]}  # Each hexside is named by its two hexes.
