title: A short campaign against four
about: >
  Prussia is at war from the start, beside Austria, Russia and Britain, and France has two units
  fewer. France wins if it ends the fourth turn with two points: one for each of the Rhine, Italy
  and Warsaw where it leads, and one for each ally that has surrendered. It loses at once if Paris
  falls.
scenario: demo
state:
  war_state: {austria: at_war, prussia: at_war, spain: peace}
pieces:
  f2: {at: none}
  f6: {at: none}
