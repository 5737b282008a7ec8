"""Following the manual as a reader would. CONTRIBUTING.md says how to mark a block."""
