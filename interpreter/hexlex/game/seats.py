"""Who answers a game's requests: people, or chance."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from hexlex.checker import types
from hexlex.checker.model import Rulebook
from hexlex.core.diagnostics import error
from hexlex.core.values import Value
from hexlex.core.wording import suggest
from hexlex.runtime.requests import Decision, Request


@dataclass(frozen=True)
class Seats:
    """Players that are not `random` are people."""

    seed: int
    random: frozenset[str]
    own_dice: bool

    def is_person(self, player: Value) -> bool:
        return "all" not in self.random and str(player) not in self.random

    def is_by_hand(self, request: Request) -> bool:
        if isinstance(request, Decision):
            return self.is_person(request.player) and not request.forced
        return self.own_dice


def player_names(rulebook: Rulebook) -> list[str]:
    """If the manifest names no players, any enum's member may be one."""
    enums = [each for each in rulebook.types.values() if isinstance(each, types.Enum)]
    seated = [rulebook.players] if rulebook.players else enums
    return list(dict.fromkeys(name for each in seated for name in each.members))


def require_known(names: frozenset[str], known: list[str]) -> None:
    for name in sorted(names.difference(known)):
        raise error("unknown-player", f"no player is called `{name}`", None, suggest(name, known))


def new_seed() -> int:
    return secrets.randbelow(1_000_000)
