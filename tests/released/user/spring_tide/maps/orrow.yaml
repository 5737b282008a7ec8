title: The Sound of Orrow
areas: [gullhaven, beacon, chapel, sealgate, cockle_bank, long_sand,
        saltings, custom_house, reeds, thornby, gallows_hill, abbey]
places:
  - {ground: cove, at: [gullhaven, sealgate]}
  - {ground: flat, at: [cockle_bank, long_sand]}
  - {ground: marsh, at: [saltings, reeds]}
  - {ground: market, at: [thornby, abbey]}
edges:
  - {way: lane, along: [gullhaven, beacon, chapel, sealgate]}
  - {way: lane, along: [custom_house, saltings, thornby, gallows_hill, abbey, reeds, custom_house, gallows_hill]}
  - {way: sands, along: [beacon, cockle_bank, saltings]}
  - {way: sands, along: [chapel, long_sand, reeds]}
  - {way: sands, along: [cockle_bank, custom_house, long_sand, cockle_bank]}
  - {way: channel, between: [gullhaven/saltings, sealgate/reeds]}
