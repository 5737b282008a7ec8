title: Read by the prose, only an exhausted unit can receive supply
scenario: drill
options: [exhausted_only]
pieces:
  tank1: {at: 0303, exhausted: true}
  tank2: {at: 0304}
steps:
  - {expect: {can_receive(tank1): true, can_receive(tank2): false}, cites: [exhausted only]}
