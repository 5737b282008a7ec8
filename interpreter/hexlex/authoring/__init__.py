"""Starting a ruleset from nothing, a rulebook or other tools' maps, and editing its files.

All that is made here is text that an author could have typed. `starter` puts a new ruleset
together from the parts in `starters/`. `rulebook` finds the headings of a document and turns them
into sections, and `maps` turns another tool's map into a map file. Each works out all its files in
memory first, and `writing` then creates all of them or none, and never over another file.

Only `editing` changes files that exist. It rewrites just the stretches of text that must differ,
and reads the ruleset back before it saves.
"""
