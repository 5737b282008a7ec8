title: Only the first US player turn in Sicily is special, and the source does not give it
scenario: drill
state: {game: sicily}
steps:
  - {do: player_turn(US), stops: unknown, cites: [G1.9]}
