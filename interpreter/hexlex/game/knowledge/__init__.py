"""What one viewer knows of a game that has secrets.

Nothing is filtered out of the true game. Each step is run again with the trace on, and an
`Observer` compares what the viewer could see before and after: the log is those differences, with
the notes and answers that were meant for them. So it cannot tell of a hidden write, nor of the
order in which the rules went through pieces that look alike.

`sight` asks the rules of sight which values are hidden. `labels` follows the pieces that the viewer
cannot identify. `veiling` builds a world and a state in which the secrets are really absent, for
questions, styles and drawings. `history` keeps all that for each step, and `prompts` puts the
viewer's own request in its terms. `retelling` runs a call again in the viewer's world, for its
working. `guessing` makes whole games that fit what the viewer has seen.
"""
