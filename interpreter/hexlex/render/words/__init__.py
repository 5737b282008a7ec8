"""A trace told in sentences, as a rulebook's example of play tells it.

`story` walks the tree in the order in which things happened, and picks what a reader would want:
all that was done, rolled or changed, each value that was amended or that has a phrase, and the
values nearest to what happened. Each sentence gets a rank, and the least important go first when
there are too many. `values` and `happenings` word one node each.

Pieces, values and calls get their names from `hexlex.naming`. `conditions` makes English from the
expression after `when`; one that cannot be put plainly gives way to its section's title.

Everything is read from the nodes, and nothing from the state, so that a pass which hides things
from a viewer need only change the tree.
"""
