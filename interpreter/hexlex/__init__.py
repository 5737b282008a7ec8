"""Run a board wargame's rulebook. This module is the whole public API: see docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.limits import Limits

if TYPE_CHECKING:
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
else:

    def __getattr__(name: str) -> object:
        """The rest is imported when it is first used, so that the command need not wait for it."""
        if name not in __all__:
            raise AttributeError(f"module 'hexlex' has no attribute {name!r}")
        module = "games" if name in ("Game", "Request") else "rulesets"
        return getattr(import_module(f"hexlex.api.{module}"), name)

    def __dir__() -> list[str]:
        return __all__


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
