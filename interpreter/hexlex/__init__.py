"""Run a board wargame's rulebook. This module is the whole public API: see docs/python.md."""

from hexlex.api.games import Game, Request
from hexlex.api.rulesets import (
    Explanation,
    Misprint,
    Results,
    Ruleset,
    Section,
    bundled,
    check,
    load,
)
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.limits import Limits

__all__ = [
    "Diagnostic",
    "Explanation",
    "Game",
    "HexlexError",
    "Limits",
    "Misprint",
    "Request",
    "Results",
    "Ruleset",
    "Section",
    "bundled",
    "check",
    "load",
]
