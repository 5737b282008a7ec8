title: The dark of the moon
about: Seven kegs are ashore on the islands, and the tide is out.
map: orrow
pieces:
  meg: {counter: gang, wits: 2, kegs: 2, at: gullhaven}
  parson: {counter: gang, kegs: 2, at: chapel}
  otter: {counter: gang, boat: true, kegs: 3, at: sealgate}
  dragoons: {counter: patrol, pace: 3, wits: 0, at: gallows_hill}
  captain: {counter: patrol, wits: 2, at: custom_house}
  cutter: {counter: patrol, boat: true, at: custom_house}
