"""A game's steps as the page's log tells them."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.core.values import Place
from hexlex.game.game import Stretch
from hexlex.render.text.narration import entry_json
from hexlex.runtime.trace import happenings_in
from hexlex.runtime.trace.nodes import ChangeNode
from hexlex.web.form import Json


@dataclass
class LogEntry:
    """A step's lines, and the moves to draw for it."""

    told: Json
    moves: list[tuple[Place, Place]]

    @property
    def begins_a_period(self) -> bool:
        return any(each["kind"] == "heading" for each in self.told["lines"])


def log_entry(stretch: Stretch) -> LogEntry:
    changes = (each for each in happenings_in(stretch.events) if isinstance(each, ChangeNode))
    moves = [(each.old, each.value) for each in changes if each.field.locates]
    return LogEntry(entry_json(stretch), [(a, b) for a, b in moves if a and b and a is not b])
