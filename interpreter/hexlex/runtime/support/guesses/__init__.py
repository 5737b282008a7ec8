"""What a result rests on, beyond what it cites.

A run keeps one mask of bits. An assumed section has two of them: one says that it is cited, and the
other only that the result rests on it. Assumed data have the second kind alone. Work that is kept
out of the citations is weighed afterwards, and leaves the second kind where a guess could have
changed the result. So the caches, which keep masks, need to know nothing of this.

`marks` does that for starting values and replaced lines, `detours` for the ways that a search did
not take, and `links` for the links of a map. The aim is that a result stays as it is for as long as
the guesses that it names do, whatever becomes of the others.
"""
