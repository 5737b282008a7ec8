# Two areas are neighbours only if an edge joins them.
areas: [camp, meadow, forest, mill, ridge, market]
places:
  - {terrain: woods, at: [forest]}
  - {terrain: town, at: [market]}
edges:
  - along: [camp, meadow, mill, ridge, market]
  - between: [camp/forest, meadow/forest, forest/ridge]
