"""Whoever answers the machine: scripts, dice and players."""
