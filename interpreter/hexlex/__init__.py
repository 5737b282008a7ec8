"""Run a board wargame's rulebook. This module is the whole public API: see docs/python.md."""

from hexlex.api import Explanation, Misprint, Results, Ruleset, Section, bundled, check, load
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.limits import Limits

__all__ = [
    "Diagnostic",
    "Explanation",
    "HexlexError",
    "Limits",
    "Misprint",
    "Results",
    "Ruleset",
    "Section",
    "bundled",
    "check",
    "load",
]
