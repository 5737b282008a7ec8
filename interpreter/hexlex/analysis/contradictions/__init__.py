"""The hunt for contradictions."""
