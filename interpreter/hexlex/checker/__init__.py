"""The checker: syntax trees to a checked rulebook, with every option's sections in it at once.

`check` runs the passes in the order of what they need: sections, then types, options and pieces,
then signatures, then the code. Code becomes a typed tree (`ir`) in which every name is resolved and
every run-time test is spelled out. Whatever has been reported gets a type that fits everything, so
one mistake gives one error.

A section's `when:` is folded into the condition of each of its amendments and triggers, and
`relations` links those by their `despite`, `before` and `after`. A period's start or end, or a
change, becomes a routine of its own if it has triggers (`occasions`).

`in_force` reasons over every choice of options, `ActiveRules` is the rulebook under one choice,
and `dependencies` says what any of its code calls, reads and writes.
"""
