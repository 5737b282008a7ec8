"""What the parts of the rules are called in a sentence. Stories and why-nots share these words.

An author's phrase always wins. Without one, `calls` makes English from a routine's name and the
names of its parameters, with the little grammar in `english`. It would rather be stiff than false:
a name that fits no pattern is quoted. `names` is the one place that names a piece, a place or a
number.
"""
