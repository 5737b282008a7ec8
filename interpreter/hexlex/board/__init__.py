"""Maps: places, how they join, and where they lie. It knows no rules.

`mapfile` reads a map into a `Board`, which is a networkx graph whose nodes are the places' numbers
in map order. A place is an area, which only its edges tie to others, or a cell of a grid.

A grid is built in three steps. `sheet` lists the cells of each printed board, with the labels that
`numbering` spells. `joining` lays the boards side by side on one endless field. `grid` then says
which place lies on which cell of that field, with holes for missing cells and with the edges joined
if the map wraps. Ranges, lines and bearings are worked out on the endless field, in whole numbers,
by a `Tiling`: `hexes` or `squares`.

`search` finds ways under a ruleset's costs. It is the hot loop of most games, so it walks plain
lists of neighbours and not the graph.
"""
