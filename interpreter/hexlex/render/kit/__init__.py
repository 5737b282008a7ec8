"""A playtest kit: all that a scenario needs at a table, as one PDF.

`faces` finds what to print by experiment: it gives each `var` each of its values, and notes which
faces and markers the style then draws. `cards` finds the piles that the rules draw from, and
`tracks` the game-wide state. `tiles` cuts the map into pages and `sheets` lays out the counters,
both as SVG in millimetres on a `paper`. `aid` writes the set-up and the tables with the book's own
parts. `document` joins them as HTML, which `render.pdf` prints.
"""
