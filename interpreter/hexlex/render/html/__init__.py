"""HTML: a section as a fragment, and a whole ruleset as one printable book.

`sections` renders a section's prose, code and tables, for the workbench and the `book` alike. The
book adds the examples with their diagrams, and the `register` of all that is assumed. Everything is
built with `markup`, which escapes each string unless it is marked as HTML.
"""
