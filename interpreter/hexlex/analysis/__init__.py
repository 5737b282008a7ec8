"""Questions put to a ruleset: examples, explanations and cross-references."""
