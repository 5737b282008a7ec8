"""Exact odds: every situation that a call can reach, and the chance of each ending."""
