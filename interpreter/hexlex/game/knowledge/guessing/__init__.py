"""Whole games that a viewer cannot tell from the one that they are playing.

A game is made by playing again from the start, with the answers that the viewer saw and a guess for
each that they did not, and holding every step to what they saw of it. So it is a game by the rules,
down to the locals of a paused procedure, and nothing goes into it but the viewer's `Evidence` and
the rulebook.

`evidence` is what they saw, as data to compare. `starts` guesses at what the position hides.
`casting` says which pieces each label could be, and matches them up. `sampler` finds one game,
mending an earlier guess where a later step does not fit. `all_games` lists every one, with its
chance, where they are few.
"""
