"""What differs between two editions of a ruleset, or between two readings of one.

`sections` compares the text. `signatures` spell each checked line out without its layout, its
citation or the names of its locals, and the *suspects* are the routines whose lines then differ,
or that read a counter's or the map's changed `data`. Any other routine can differ only through a
suspect that it calls, so it needs no search; with no suspects, the rules are proved the same.

`rulings` searches each suspect for positions in which the two disagree, callees first. A
difference that only echoes one in a callee is passed over, and the rest are blamed on the changed
lines that applied. `chances` looks likewise at the nearest callers that roll dice, and works their
odds out under both. `spread` asks a ruling again of the places round about, for a map.
`report` puts these together with the examples that change their verdict.
"""
