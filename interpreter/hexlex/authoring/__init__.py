"""Starting a ruleset from nothing, a rulebook or other tools' maps, and `editing` its files."""
