"""A computer player for any ruleset.

It knows no game. Before its first move it *reads* the rules (`reading`): whose each piece is and
how strong, what the ground costs, what stands behind `victory`, and, by experiment, which places
matter, to one piece or only to a crowd.

Whenever it is asked, it makes `guesses`: whole games that look the same to its player as the real
one. It never looks ahead from the real one. From a guess it *judges* the situation (`judging`): it
gives each piece an objective, maps where the enemy can strike, and so can put a number on any
position nearby. The unit of that number is one average piece.

`foresight` finds what an answer is worth by playing it on the real machine, with evenly spread
dice, to the end of the phase. The `planner` uses that to choose. Taking the best single move never
builds an attack, since the first piece to come up gains nothing. So where pieces move, it first
tries whole `assaults`: it brings several pieces up to one enemy, passes on to wherever the rules
let them attack, and sees what the dice would do. On a map of areas it tries empty areas in the same
way. The pieces that are left then march, one at a time. No move may stand in the way of ending the
phase (`duties`).

Effort is counted in options and answers, never in time, so a seed gives the same game anywhere.
"""
