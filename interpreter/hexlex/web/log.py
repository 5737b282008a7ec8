"""A game's steps as the log tells them."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text

from hexlex.core.values import Place
from hexlex.game.game import Stretch
from hexlex.render.text.narration import happenings, step_text
from hexlex.runtime.trace import happenings_in
from hexlex.runtime.trace.nodes import ChangeNode
from hexlex.web.form import Json

_NEVER_WRAPPED = 100_000
_LINE_KINDS = {"italic": "note", "bold": "heading"}


@dataclass
class LogEntry:
    told: Json
    moves: list[tuple[Place, Place]]

    @property
    def begins_a_period(self) -> bool:
        return any(each["kind"] == "heading" for each in self.told["lines"])


def log_entry(stretch: Stretch) -> LogEntry:
    """Of one step, or of the game's start."""
    step = stretch.steps[0] if stretch.steps else None
    told = {
        "step": stretch.last,
        "text": step_text(step) if step else "The game begins",
        "kind": "chance" if step and step.is_chance else "decision",
        "lines": [_line(each) for each in happenings(stretch, _NEVER_WRAPPED)],
    }
    moves = [
        (each.old, each.value)
        for each in happenings_in(stretch.events)
        if isinstance(each, ChangeNode) and each.field.locates
    ]
    return LogEntry(told, [each for each in moves if all(each) and each[0] is not each[1]])


def _line(line: Text) -> Json:
    return {"kind": _LINE_KINDS.get(str(line.style), "change"), "text": line.plain.strip(" ─")}
