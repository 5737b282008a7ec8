"""Who answers a game's requests: people, or players that need no waiting for."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, Protocol

from hexlex.checker import types
from hexlex.checker.model import Rulebook
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.core.wording import suggest
from hexlex.game.game import BodyStart
from hexlex.game.prompts import Prompt
from hexlex.runtime.requests import Decision, Request, Roll


class Answerer(Protocol):
    """Whoever answers as soon as they are asked."""

    def answer(self, prompt: Prompt) -> Value: ...


class PlayerError(HexlexError):
    """A player has failed to answer. The game is not at fault, and still waits for them."""


@dataclass(frozen=True)
class Chance:
    """Rolls, draws and decides at random, but the same whenever the game stands at one step.

    Dice go by how many have fallen, so taking a decision back gains nothing. `fallen` counts those
    that fell from this seed before the game began. Each body of a `together` counts by itself, so
    that its dice do not depend on what the others have done.
    """

    seed: int
    fallen: int = 0

    def answer(self, prompt: Prompt) -> Value:
        if body := prompt.body:
            own = (
                prompt.chances - body.chances if prompt.is_chance else body.steps - 1 - prompt.steps
            )
            key = f"{self.seed}:{self.fallen}:{body.block}:{body.body}:{own}"
            return prompt.random_answer(Random(key))
        count = self.fallen + prompt.chances if prompt.is_chance else -1 - prompt.steps
        return prompt.random_answer(Random(f"{self.seed}:{count}"))


@dataclass(frozen=True)
class SystemChance(Chance):
    """Takes each roll from the operating system. Its seed decides no die, and is never written."""

    seed: int = field(default_factory=lambda: secrets.randbits(128), repr=False)

    def answer(self, prompt: Prompt) -> Value:
        return prompt.random_answer(SystemRandom())


class _OnlyOption:
    def answer(self, prompt: Prompt) -> Value:
        assert prompt.request.forced
        return prompt.request.forced[0]


_ONLY_OPTION = _OnlyOption()


@dataclass(frozen=True)
class Seats:
    """Who plays what. A side that is neither `random` nor among the `players` is a person's."""

    chance: Chance = Chance(0)
    random: frozenset[str] = frozenset()  # It may hold "all".
    own_dice: bool = True
    players: Mapping[str, Answerer] = field(default_factory=dict)
    deals_secrets: bool = False  # Even with `own_dice`, chance makes the draws and secret rolls.
    #: The sides that are marked for the computer, each with its level. `opponent` seats it there.
    computer: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def taken(
        cls, rulebook: Rulebook, random: Iterable[str], seed: int | None, *, own_dice: bool
    ) -> Seats:
        """As a user asks for them. Without a seed, a new one is drawn."""
        names = frozenset(random)
        for name in sorted(names - {"all", "none"}):
            player_named(rulebook, name)
        return cls(Chance(new_seed() if seed is None else seed), names, own_dice)

    @classmethod
    def recorded(cls, header: Mapping[str, Any]) -> Seats:
        """As a record's first line has them."""
        seed, random = header.get("seed"), frozenset(header.get("random", ()))
        chance = Chance(new_seed() if seed is None else seed)
        return cls(chance, random, own_dice=seed is None, computer=header.get("computer", {}))

    @property
    def seed(self) -> int | None:
        """That of the dice. None where people roll their own, or the operating system does."""
        return None if self.own_dice or isinstance(self.chance, SystemChance) else self.chance.seed

    def of_side(self, side: Value) -> Answerer | None:
        is_random = "all" in self.random or str(side) in self.random
        return self.players.get(str(side), self.chance if is_random else None)

    def who_answers(self, request: Request, body: BodyStart | None = None) -> Answerer | None:
        """None for a person. Where secrets are dealt, so are the dice of a sealed `body`."""
        if request.forced:
            return _ONLY_OPTION
        if not isinstance(request, Decision):
            is_dealt = self.deals_secrets and (body or not is_open_roll(request))
            return None if self.own_dice and not is_dealt else self.chance
        return self.of_side(request.player) if self.random or self.players else None


def is_open_roll(request: Request) -> bool:
    return isinstance(request, Roll) and request.audience is None


def _players(rulebook: Rulebook) -> dict[str, Value]:
    """If the manifest names no players, any enum's member may be one."""
    enums = [each for each in rulebook.types.values() if isinstance(each, types.Enum)]
    found: dict[str, Value] = {}
    for each in [rulebook.players] if rulebook.players else enums:
        found |= {name: member for name, member in each.members.items() if name not in found}
    return found


def player_names(rulebook: Rulebook) -> list[str]:
    return list(_players(rulebook))


def player_named(rulebook: Rulebook, name: str) -> Value:
    known = _players(rulebook)
    if name not in known:
        raise error("unknown-player", f"no player is called `{name}`", None, suggest(name, known))
    return known[name]


def new_seed() -> int:
    return secrets.randbelow(1_000_000)
