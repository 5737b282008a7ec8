language: 1
grid: {columns: A..E, rows: 3, low_rows: 0..3, half_hexes: true}
boards:
  - {prefix: u}
  - {prefix: v, south_of: u, turned: 180}
