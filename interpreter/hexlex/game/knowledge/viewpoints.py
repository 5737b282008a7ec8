"""Asking about a position as one player would, outside any game."""

from __future__ import annotations

from hexlex.checker.model import Rulebook
from hexlex.core.values import Value
from hexlex.game.knowledge.observer import Observer
from hexlex.game.players import player_named, player_names
from hexlex.loading.position import Position

_SPECTATOR = "spectator"


def viewer_named(rulebook: Rulebook, name: str) -> Value:
    """A player; or None for "spectator", unless a player is called that."""
    is_spectator = name == _SPECTATOR and name not in player_names(rulebook)
    return None if is_spectator else player_named(rulebook, name)


def as_seen_by(position: Position, name: str | None) -> Position:
    """Without a name it stays the referee's."""
    if name is None:
        return position
    viewer = viewer_named(position.ruleset.rulebook, name)
    return (
        Observer(position, viewer).position() if position.program.active_rules.secrets else position
    )
