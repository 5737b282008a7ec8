"""Game records: reading, writing and playing them again."""
