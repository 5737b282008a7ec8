# Two areas are neighbours only if an edge joins them.
areas: [camp, meadow, forest, mill, ridge, market]
places:
  - {terrain: woods, at: [forest]}
  - {terrain: town, at: [market]}
edges:
  - {road: true, along: [camp, meadow, mill, ridge, market]}  # A way through several.
  - {stream: true, between: [forest/ridge]}  # Each edge is named by its two ends.
  - between: [camp/forest, meadow/forest]
