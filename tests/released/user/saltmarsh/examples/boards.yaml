title: Joined boards
map: boards
steps:
  - expect: {"@uB3 == @vD3": true, "distance(@uA1, @vE1)": 5}
