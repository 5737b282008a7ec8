title: With road stacking, a full road hex blocks the way
scenario: drill
options: [road_stacking]
pieces:
  rifle1: {at: 0301}
  rifle2: {at: 0401}
  sapper: {at: 0401}
  tank1: {at: 0302}
  tank2: {at: 0302}
  scout: {at: 0201}
steps:
  - {do: "move(rifle1, @0901)", refused: 11.1}
  - title: A full hex off the road does not, nor does a road hex with room.
    expect: {"can_step(rifle1, @0301, @0302)": true, "can_step(rifle1, @0301, @0201)": true}
