title: The marsh
grid: {columns: 4, rows: 3}
missing: [0403]
places:
  - maps/marsh.csv
  - {terrain: town, name: Saltby, at: [0302]}
edges:
  - {road: true, along: [0101, 0201, 0302]}
  - {dyke: true, between: [0101/0201, 0102/0103]}
regions:
  shore: [0101, 0102, 0103]
