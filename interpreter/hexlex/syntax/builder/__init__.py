"""Turning the parser's reductions into syntax nodes.

`parts` walks a reduction from its leaves up, and calls the method that is named for each grammar
rule. `expressions`, `statements` and `declarations` each add the methods for their part of the
grammar to those of the one before.
"""
