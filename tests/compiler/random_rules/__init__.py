"""Random well-typed rules, each piece of text paired with its meaning as a Python function.

Nothing here imports hexlex: the meanings follow docs/language.md, and are the tests' oracle.
"""
