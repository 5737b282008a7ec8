"""Changing a ruleset's map, scenarios and style from a drawing, as its author would by hand.

An edit starts from the files as they were read, whose nodes remember where they stand. `painting`,
`scenarios` and `scans` work out what must differ, and `yaml_drafts` and `sheet_drafts` change just
those stretches of the text. So comments and layout stay. The `Editor` then reads the ruleset again
with the new texts in place of the old. If that is unsound, or says anything else than was meant,
nothing is written. Otherwise `saving` writes the files, provided that they are the ruleset's own
and that nobody has saved them since. It keeps their bytes before and after, which is all that undo
needs.
"""
