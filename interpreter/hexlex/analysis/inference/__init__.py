"""What worked examples say of a table."""
