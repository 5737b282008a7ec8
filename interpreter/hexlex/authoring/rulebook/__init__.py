"""Turning a rulebook into sections.

`formats` reads any file as lines, each with what its type says: a heading's rank, a bold opening,
a table's cells. Each line that starts with a number is a candidate, scored by its type and its
wording, and the numbered `headings` are the best chain of candidates whose numbers follow on.
`matter` adds the unnumbered headings and sets contents, changes and back matter apart. `outline`
then writes every line, as a heading, prose, a row of one of the `tables`, or a comment.
"""
