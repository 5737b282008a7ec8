"""Checked rules to Python functions, built as `ast` nodes. One compiler serves every mode."""
