"""Results as people and programs read them: `text` and JSON, `words`, `svg` and `html`.

Nothing here decides a result. For a trace, `outline` chooses the nodes to show in the room that
there is, and `labels` gives each its line, so the terminal, the book and the workbench agree. A
ruleset's text is a stranger's: `safety` makes it harmless in a terminal, and `html.markup` in a
page.
"""
