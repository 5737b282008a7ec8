"""HTML: a section as a fragment, and a whole ruleset as one printable book."""
