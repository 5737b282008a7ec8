"""What the computer makes of a ruleset, before it has seen a move.

`marches` finds the actions that move a piece. `forces` finds whose each piece is and how strong,
from the code that fights. `ground` prices the map with the rules' own search. `victory` turns the
conditions behind each `victory` into a margin, and `goals` finds by experiment which places move
that margin. `advice` is what the author has added. `Briefing` holds them all.

Each part is worked out from the rules and from one guess at the game's start. So it holds no
secret, and does not depend on which games have been played.
"""
