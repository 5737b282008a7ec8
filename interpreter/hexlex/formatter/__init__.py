"""The one layout of a rules file, which `hexlex fmt` and the language server apply.

`groups` turns each statement into a tree of spaced tokens. `lines` keeps a group on one line if it
fits, and otherwise breaks it and tries its parts. `comments` puts back what the parser skipped, and
`tables` lines up columns. Last, `layout` parses the result again, and gives it out only if it means
the same and has the same comments.
"""
