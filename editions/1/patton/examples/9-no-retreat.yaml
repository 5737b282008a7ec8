title: A unit hemmed in by enemies, zones, water and a full hex is eliminated
scenario: drill
pieces:
  tank1: {at: 0404}
  gren1: {at: 0504}
  gren2: {at: 0603}
  fort: {at: 0603}
  panzer: {at: 0403}
places:
  0503: {terrain: lake}
  0604: {terrain: sea}
steps:
  - {title: An enemy., expect: {"can_retreat(gren1, @0404)": false}, cites: [9.6]}
  - {title: An enemy zone., expect: {"can_retreat(gren1, @0505)": false}}
  - {title: A friend does not cancel it., expect: {"can_retreat(gren1, @0403)": false}}
  - {title: A full hex., expect: {"can_retreat(gren1, @0603)": false}}
  - title: Lake and sea.
    expect: {"can_retreat(gren1, @0503)": false, "can_retreat(gren1, @0604)": false}
    not_cites: [barred terrain]
  - do: apply(DD, {tank1}, {gren1})
    expect: {gren1.eliminated: true, gren1.order: steady}
