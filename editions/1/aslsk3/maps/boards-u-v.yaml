title: Two plain boards, u north of v, with only the terrain that the source's example names
inferred: Of the eight ways to lay two boards flush, only this one puts vN5 14 hexes from uU5.
grid: {columns: A..GG, rows: 10, low_rows: 0..10, half_hexes: true}
boards:
  - {prefix: u}
  - {prefix: v, south_of: u}
places:
  - {terrain: woods, at: [uU5]}
  - {terrain: grain, at: [vN4, vN5, vO4, vO5]}
