title: The first Axis player turn in Sicily is ordinary, but its supply points are unknown
scenario: drill
state: {game: sicily}
steps:
  - {do: player_turn(Axis), stops: unknown, cites: [set-up], not_cites: [G1.9]}
