"""Tracks for the game-wide state, each with a marker to move along it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hexlex.checker import types
from hexlex.core.values import Value, as_text
from hexlex.loading.position import Position
from hexlex.render.html.markup import Html, tag
from hexlex.render.html.prose import ProseWriter
from hexlex.render.kit.faces import keys_of, values_of

_MOST_BOXES, _MOST_KEYS = 20, 8


@dataclass(frozen=True)
class Track:
    """One that is true or false has no `boxes`: its marker is put out or taken away."""

    name: str
    boxes: list[Value]
    start: Value

    def html(self, prose: ProseWriter) -> Html:
        boxes = (
            tag("span.start" if each == self.start else "span", prose.readable(as_text(each)))
            for each in self.boxes
        )
        return tag("div.track", tag("h3.heading", self.name), boxes)


def find_tracks(position: Position, prose: ProseWriter) -> Iterator[Track]:
    """For each number, enum and flag that the rules in force change."""
    world, rules = position.world, position.program.active_rules
    code = [each.code() for each in rules.in_force(world.rulebook.passages())]
    changed = rules.dependencies.own_footprint(code).writes
    for field in (each for each in world.rulebook.variables.values() if each in changed):
        type_, keys = types.present(field.type), list(islice(keys_of(field, world), _MOST_KEYS + 1))
        is_plain = not any(isinstance(each, types.Kind | types.Int) for _, each in field.keys)
        if not is_plain or len(keys) > _MOST_KEYS:
            continue
        for key in keys:
            start = position.state.read(field, key)
            whose = ", ".join(prose.readable(as_text(each)) for each in key or ())
            name = prose.readable(field.name) + f": {whose}" * bool(whose)
            if isinstance(type_, types.Int):
                yield Track(name, _numbers(type_, start or 0), start)
            elif isinstance(type_, types.Enum):
                yield Track(name, values_of(type_, world), start)
            elif type_ is types.BOOL:
                yield Track(name, [], start)


def _numbers(type_: types.Int, start: int) -> list[Value]:
    """From the lowest, or from 0, unless the start would then be off the track."""
    first = min(start, 0) if type_.lowest is None else type_.lowest
    first = first if start < first + _MOST_BOXES else start - _MOST_BOXES // 2
    return [each for each in range(first, first + _MOST_BOXES) if type_.holds(each)]
