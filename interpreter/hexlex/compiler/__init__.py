"""The compiler: checked rules to Python functions, built as `ast` nodes from our own templates.

A `Program` compiles one unit at a time, when it is first needed: a rule with its amendments, a
procedure or an action with its triggers, an action's legality, the invariants, or a question. One
compiler writes every mode: plain, with citations, or with a trace too. A rule becomes a function. A
procedure is cut into `blocks` wherever it may pause, so that the machine can keep it as data.
Linking runs the units in a namespace that belongs to one world.

`plans` decides what is worth a cache and what cannot pause, from the checker's analysis of what
each routine calls and reads. `caches` puts a cache in front of a function. `costs` says what each
piece of code pays into the budget of steps. `search_loops` writes the commonest searches as loops.
`tidying` takes needless temporaries out of a finished function. Every speed-up is a flag in
`writer.Speedups`, so that the tests can compare a run with it to one without.
"""
