"""The language server.

A `workspace` keeps a `snapshot` of each ruleset as the editor has it, errors and all. `index` says
what every name in it stands for, which answers hover, definitions and references. Completion cannot
wait for a line to parse, so it goes by the tokens before the cursor. `publishing` sends the rules'
own errors once typing pauses, and the slower checks afterwards.
"""
