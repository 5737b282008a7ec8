title: A game of two turns
scenario: raid
pieces:
  west_knights: {at: mill}
  west_archers: {at: west_hall}
  west_spears: {at: orchard}
  west_decoy: {at: orchard}
  east_knights: {at: fen}
  east_archers: {at: east_hall}
  east_spears: {at: quarry}
  east_decoy: {at: quarry}
steps:
  - title: Equal scores are a draw
    expect: {winner(): none}
  - title: >-
      West lights High Tor and the bridge for two points. In the second turn East contests the bridge,
      where nobody hits, and lights the barrow. West wins by three to one
    do: play()
    dice: [6, 6, 6, 6, 6, 6]
    choices:
      [march, march, levy, levy, levy, march, march, march, forced_march, forced_march,
       march, march, "move(west_knights, @high_tor)", "move(west_archers, @bridge)", pass,
       march, march, "move(east_archers, @bridge)", "move(east_knights, @barrow)", pass]
    expect: {score(west): 3, score(east): 1}
    victory: west
