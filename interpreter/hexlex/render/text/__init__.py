"""Results as lines for a terminal, and as JSON.

There is a module for each kind of result. Its `..._lines` function gives styled lines that fit a
`Display`, and its `..._json` function gives what `--json` prints. The keys of the JSON are promised
to users.
"""
