"""The text of a rules file to a syntax tree.

`layout` first cuts a file into items: a heading, a line of prose, a mark or a declaration. It joins
continued lines, and turns indentation into tokens. `parser` then feeds each item by itself to
Lark's LALR parser, so one mistake gives one error, and the rest of the file is still read.
`builder` makes the nodes of `tree` as the parser reduces. Nothing is resolved here: a name is only
a name.
"""
