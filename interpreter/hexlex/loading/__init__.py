"""From files to a ruleset and a position that can be run."""
