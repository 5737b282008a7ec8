"""YAML, CSV and workbooks to checked data that remembers its lines.

`ruleset` reads a manifest, follows its `extends`, and lists the files that the ruleset holds or
inherits. Each is opened through a `Folder`, which refuses a path that leads outside it, and is
decoded by `encodings`.

YAML is built from the parser's events into nodes that keep every scalar as text, with its place in
the file. So `0101` and `3:1` survive until a schema (`documents`) or a declared field gives them a
type. A sheet of a workbook first becomes the CSV that it would be saved as. `sheets` cuts CSV into
cells, which are read as a table's `rows`, or by `listings` as the entries that YAML would give.
So later phases need not know which format a value came from, and can still point at its line.

`writing` saves a file whole or not at all, and `watching` notices that one has been saved.
"""
