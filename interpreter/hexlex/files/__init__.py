"""YAML and CSV to checked data that remembers its lines."""
