"""The one layout of a rules file."""
