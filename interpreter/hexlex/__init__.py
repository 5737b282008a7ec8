"""Run a board wargame's rulebook. This module is the whole public API: see docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexlex.analysis.finding import SectionMatch
    from hexlex.api.audits import Audit
    from hexlex.api.balance import Balance
    from hexlex.api.chances import Odds, OddsTable, Possibility, Simulation
    from hexlex.api.explanations import Explanation, Section
    from hexlex.api.games import Game, Request
    from hexlex.api.maps import Map
    from hexlex.api.players import Hint, Player
    from hexlex.api.rulesets import Ruleset, bundled, check, load
    from hexlex.api.searches import Diff, Discovery, Ruling
    from hexlex.api.testing import CellValues, Gap, Inference, Misprint, Results, Score
    from hexlex.core.diagnostics import Diagnostic, HexlexError
    from hexlex.core.limits import Limits
else:
    _HOMES = {
        "analysis.finding": ("SectionMatch",),
        "api.audits": ("Audit",),
        "api.balance": ("Balance",),
        "api.chances": ("Possibility", "Odds", "OddsTable", "Simulation"),
        "api.explanations": ("Explanation", "Section"),
        "api.games": ("Game", "Request"),
        "api.maps": ("Map",),
        "api.players": ("Hint", "Player"),
        "api.rulesets": ("Ruleset", "bundled", "check", "load"),
        "api.searches": ("Diff", "Discovery", "Ruling"),
        "api.testing": ("CellValues", "Gap", "Inference", "Misprint", "Results", "Score"),
        "core.diagnostics": ("Diagnostic", "HexlexError"),
        "core.limits": ("Limits",),
    }

    def __getattr__(name: str) -> object:
        """Each is imported when first used, so that the command is soon ready for Ctrl-C."""
        if name not in __all__:
            raise AttributeError(f"module 'hexlex' has no attribute {name!r}")
        home = next(module for module, names in _HOMES.items() if name in names)
        return getattr(import_module(f"hexlex.{home}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Audit",
    "Balance",
    "CellValues",
    "Diagnostic",
    "Diff",
    "Discovery",
    "Explanation",
    "Game",
    "Gap",
    "HexlexError",
    "Hint",
    "Inference",
    "Limits",
    "Map",
    "Misprint",
    "Odds",
    "OddsTable",
    "Player",
    "Possibility",
    "Request",
    "Results",
    "Ruleset",
    "Ruling",
    "Score",
    "Section",
    "SectionMatch",
    "Simulation",
    "bundled",
    "check",
    "load",
]
