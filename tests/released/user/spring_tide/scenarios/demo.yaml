title: The dark of the moon
about: Seven kegs are ashore on the islands, and the tide is out.
map: orrow
pieces:
  meg: {counter: meg, at: gullhaven, kegs: 2}
  parson: {counter: parson, at: chapel, kegs: 2}
  otter: {counter: otter, at: sealgate, kegs: 3}
  dragoons: {counter: dragoons, at: gallows_hill}
  captain: {counter: captain, at: custom_house}
  cutter: {counter: cutter, at: custom_house}
