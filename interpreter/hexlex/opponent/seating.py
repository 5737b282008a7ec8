"""Giving the computer its seats."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from hexlex.core.diagnostics import error
from hexlex.game.players import Seats, player_named, player_names
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.computer import Briefings, Computer
from hexlex.opponent.levels import level_numbered
from hexlex.opponent.reading.advice import read_advice


def computer_levels(ruleset: LoadedRuleset, names: Iterable[str], level: int) -> dict[str, int]:
    """Reads the players that a user names: each is `NAME`, `NAME=LEVEL`, `all` or `none`."""
    found: dict[str, int] = {}
    rulebook = ruleset.rulebook
    level_numbered(level)
    items = (each.strip() for given in names for each in given.split(","))
    for name, has_level, own in (each.partition("=") for each in items):
        number = int(own) if own.isascii() and own.isdigit() and len(own) < 9 else own
        chosen = level_numbered(number if has_level else level).number
        if name == "all":
            found = dict.fromkeys(player_names(rulebook), chosen) | found
        elif name != "none":
            found[str(player_named(rulebook, name))] = chosen
    if found:
        read_advice(ruleset)  # So that its errors come before the game does.
    return found


def with_computers(seats: Seats) -> Seats:
    """The same seats, with a computer sitting in each that is marked for one."""
    if both := sorted(seats.random & seats.computer.keys()):
        message = f"`{both[0]}` is given both to chance and to the computer"
        raise error("bad-seat", message, None, "choose one of the two")
    briefings, seed = Briefings(), seats.chance.seed
    seated = {name: Computer(level, seed, briefings) for name, level in seats.computer.items()}
    return replace(seats, players={**seated, **seats.players})
