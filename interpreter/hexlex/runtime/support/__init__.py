"""What compiled code calls: numbers, lists, tables, decks, the map and searches.

Most functions take the run's context first, and pay for their work from its budget of steps. The
compiler lists these modules in `program`, and compiled code can name nothing else.
"""
