title: The five nights
about: Both houses deploy in secret, and fight for five turns.
map: valley
pieces:
  west_knights: {counter: knights, side: west}
  west_archers: {counter: archers, side: west}
  west_spears: {counter: spears, side: west}
  west_decoy: {counter: decoy, side: west}
  east_knights: {counter: knights, side: east}
  east_archers: {counter: archers, side: east}
  east_spears: {counter: spears, side: east}
  east_decoy: {counter: decoy, side: east}
