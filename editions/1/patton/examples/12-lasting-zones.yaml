title: With lasting zones, only a marker takes a zone away
scenario: drill
options: [lasting_zones]
pieces:
  tank1: {at: 0303, exhausted: true}
  rifle1: {at: 0304, supplied: false}
  rifle2: {at: 0305, order: regrouping}
steps:
  - expect: {has_zone(tank1): true, has_zone(rifle1): true, has_zone(rifle2): false}
    cites: [lasting zones]
