"""Worked examples: running them, and judging how well they hold the rules down.

`reading` checks an example's steps against its position. `running` does each step with the
example's dice and choices, and compares what it expects. `coverage` finds what no example reaches,
and `mutation` changes the rules in small ways to see whether any example notices. `suite` puts
these together for `hexlex test`. `excerpt` goes the other way, from played steps to an example.
"""
