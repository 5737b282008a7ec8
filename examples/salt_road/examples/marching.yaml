title: A raid through Pans, and the railway
scenario: demo
pieces:
  bh_1: {at: 0607}
  bf_1: {at: 0603}
  bf_2: {at: 0205}
  bf_3: {at: 0205}
  bf_4: {at: 0408}
  rf_1: {at: 0704}
steps:
  - title: Woods, hills, the river and its bridge
    expect:
      step_cost(@0707, @0708): 2
      step_cost(@0801, @0901): 3
      step_cost(@0807, @0908): 2
      step_cost(@0804, @0905): 1
  - title: The cavalry takes the town in passing
    do: move(bh_1, @1008)
    choices: [way: [0908]]
    expect: {bh_1.at: 1008, "@0908.owner": blue, "@1008.owner": none}
    cites: [2.1, 2.2, 2.5]
  - {do: "move(bh_1, @1009)", refused: 2.1}
  - {do: "entrain(bh_1, @0908)", refused: 2.6}
  - {do: "move(bf_1, @0601)", refused: 2.1}
  - title: Not from zone to zone, though a unit may step out and back in
    expect: {"can_step(bf_1, @0603, @0604)": false, "cost_to(march(bf_1), @0604)": 2}
  - title: A train stops short of an enemy zone, and does not leave one
    do: entrain(bf_2, @0604)
    refused: 2.6
  - {set: {bf_1.at: 0604}, do: "entrain(bf_1, @0505)", refused: 2.6}
  - title: Nor does it enter an enemy town
    set: {rf_1.at: none}
    expect: {"line_is_open(bf_2, @0604, @0704)": false}
  - {do: "entrain(bf_2, @0604)", expect: {bf_2.at: 0604}}
  - {do: "entrain(bf_2, @0505)", refused: 2.6}
  - do: entrain(bf_3, @0408)
  - title: There are only two trains
    do: entrain(bf_4, @0205)
    refused: 2.6
  - title: Mud
    set: {weather: mud}
    expect: {movement(bf_4): 2, movement(ba_1): 2, movement(bh_1): 3}
    cites: [2.7]
