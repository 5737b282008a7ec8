title: The valley
areas: [mill, west_hall, orchard, high_tor, bridge, barrow, quarry, east_hall, fen]
places:
  - {home: west, at: [mill, west_hall, orchard]}
  - {home: east, at: [quarry, east_hall, fen]}
  - {beacon: true, at: [high_tor, bridge, barrow]}
edges:
  - {along: [mill, west_hall, orchard, barrow, fen, east_hall, quarry, high_tor, mill]}
  - {along: [west_hall, bridge, east_hall]}
  - {along: [high_tor, bridge, barrow]}
