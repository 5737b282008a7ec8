"""Starting a ruleset: from nothing, from a rulebook's text, and from other tools' maps."""
