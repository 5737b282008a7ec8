title: A chain does not cross water
scenario: drill
pieces:
  hq: {at: 0107}
places:
  0206: {terrain: lake}
  0207: {terrain: sea}
steps:
  - {expect: {traces_supply(hq): false}, cites: [chains]}
