title: A forced march does not go on from an enemy zone
about: The lakes leave one way east, by the road through 0601, which is in the zone of gren1.
scenario: drill
pieces:
  tank1: {at: 0101}
  gren1: {at: 0602}
places:
  0603: {terrain: lake}
  0604: {terrain: lake}
  0605: {terrain: lake}
  0606: {terrain: lake}
  0607: {terrain: lake}
steps:
  - expect: {"@0601 in destinations(tank1)": true, "@0701 in march_destinations(tank1)": false}
