title: The source gives no game's victory conditions
scenario: drill
state: {game: cobra}
steps:
  - {do: winner(), stops: unknown, cites: [victory]}
