title: A move ends in the first enemy zone
about: The zone of gren1 covers 0601, on the road.
scenario: drill
pieces:
  rifle1: {at: 0401}
  gren1: {at: 0602}
steps:
  - {do: "move(rifle1, @0701)", refused: 8.4.1}
  - {do: "move(rifle1, @0601)", expect: {rifle1.at: 0601}}
