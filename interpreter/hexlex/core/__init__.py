"""What every phase shares: sources, diagnostics, citations, values and limits.

A `Span` is a stretch of a file's text, and everything that is read from a file keeps its own. So
any later phase can raise a `HexlexError` that points at the author's line. Errors are data until
`render` words them. Nothing here knows the language's grammar or any file format.
"""
