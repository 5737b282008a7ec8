"""Which actions are legal, and why one is not."""
