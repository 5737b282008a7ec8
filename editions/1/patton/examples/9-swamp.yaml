title: Vehicles neither retreat nor advance into a swamp
scenario: drill
pieces:
  tank1: {at: 0404}
  rifle1: {at: 0404}
  gren1: {at: 0605}
  panzer: {at: 0605}
places:
  0504: {terrain: swamp}
  0706: {terrain: swamp}
steps:
  - expect: {"can_retreat(gren1, @0706)": true, "can_retreat(panzer, @0706)": false}
    cites: [barred terrain]
  - {do: "advance({tank1, rifle1}, @0504)", expect: {tank1.at: 0404, rifle1.at: 0504}}
