"""Who answers a game's requests: people, or chance."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from hexlex.core.values import Value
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


def new_seed() -> int:
    return secrets.randbelow(1_000_000)
