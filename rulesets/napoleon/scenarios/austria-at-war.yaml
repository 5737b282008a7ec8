title: A short campaign, with Austria at war
about: >
  Austria, Russia and Britain are at war with France, and Prussia and Spain may join them. France
  wins if it ends the fourth turn with two points: one for each of the Rhine, Italy and Warsaw where
  it leads, and one for each ally that has surrendered. It loses at once if Paris falls.
scenario: demo
state:
  war_state: {austria: at_war}
