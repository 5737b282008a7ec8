"""Proofreading a rulebook: where its prose parts from its own numbering, or from its code.

Nothing is run and no grammar is parsed. Each section's prose (`text`) is searched for the set forms
that rulebooks use, in English and in Japanese:

1. `references` finds the numbers that cite a section, and looks them up. That needs no code.
2. `figures` reads the numbers that are left, and `code_figures` those of the section's code and
   tables. Each of the first must be among the second.
3. `exceptions` finds the clauses that make an exception. The code must have to do with the section
   that such a clause cites, or else mention a thing that it names.

`section_code` says which code counts as a section's. All this is judgement, so `proofreading` gives
warnings, and leaves out those that a comment accepts.
"""
