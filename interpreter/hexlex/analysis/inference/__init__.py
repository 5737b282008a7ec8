"""What worked examples say of a table.

The table's cells are emptied. An example runs until it reads an empty cell, and is then run again
for each value that the cell might have, so only cells that are read are ever branched on. The
fillings under which every example passes tell whether a cell is forced, narrowed or free. The
guesses that any of an example's runs rested on are those that its evidence rests on.
"""
