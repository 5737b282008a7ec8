"""Why not: the rules that decide a refusal, a missing option, a `false` or a `none`.

A trace says all that ran. This package asks the opposite question: what would have to go for the
answer to be yes? It walks the checked tree of the rules towards a wish (true, not `none`, or "has
this item"), and gets the value of each part from compiled code (`bound`). Where a wish needs all of
several parts it unites what stands in their way, and where any one would do it keeps the
alternatives (`obstacles`). At a search it asks first whether a rule bars the place itself, then for
the way that breaks the fewest of the others, and only then blames the cost (`searching`). The
smallest set wins (`asking`), and is told in that order.

Each obstacle comes with the facts that make it apply (`grounds`). Both are plain data (`facts`),
and only `wording` puts them in words. Nothing here changes the state or what a result cites.
"""
