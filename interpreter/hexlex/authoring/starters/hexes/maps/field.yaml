# Hex 0402 is in column 4 and row 2. The even columns sit half a hex lower.
# To draw on this map or start your own, run `hexlex serve` and open Author, Draw the map.
grid: {columns: 6, rows: 4, tops: flat, low: even}
places:
  - {terrain: woods, at: [0302, 0303]}
  - {terrain: town, at: [0502]}
edges:
  # `along` goes from centre to centre, and `between` names each hexside by its two hexes.
  - {road: true, along: [0502, 0602, 0603]}
  - {stream: true, between: [0104/0203, 0104/0204]}
