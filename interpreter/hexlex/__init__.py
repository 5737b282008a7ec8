"""Run a board wargame's rulebook."""
