"""The labels of the pieces that a viewer cannot identify.

Pieces that the viewer has never told apart share a *group* of labels, and none of them has one of
its own. When some come to look different the group is split, and the lowest labels go to the
smallest part, so a label depends only on what the viewer saw. Pieces that look alike and have no
known place are mixed up: their groups become one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple, TypeAlias

from hexlex.checker.model import UncertainValue
from hexlex.core.values import Piece, Record, Thing, Value, by_index
from hexlex.runtime.requests import Act
from hexlex.runtime.secrets import Secret, Worded

Rank: TypeAlias = tuple[Any, ...]


class LabelGroup(NamedTuple):
    numbers: tuple[int, ...]
    pieces: tuple[Piece, ...]


class Labels:
    """It is never changed. A piece keeps its label while it is identified, to take it up again."""

    def __init__(self, groups: Iterable[LabelGroup] = ()) -> None:
        self.groups = sorted(groups)
        self.group_of = {piece: group for group in self.groups for piece in group.pieces}

    def numbers(self, shuffler: Random | None = None) -> dict[Piece, int]:
        """Within a group any piece will do for any label, since they look the same."""
        found: dict[Piece, int] = {}
        for numbers, pieces in self.groups:
            order = shuffler.sample(pieces, len(pieces)) if shuffler else pieces
            found.update(zip(order, numbers, strict=True))
        return found

    def including(self, pieces: Iterable[Piece], look: Callable[[Piece], Rank]) -> Labels:
        """With new labels for those of the pieces that have none, in the order of their looks."""
        new = [each for each in pieces if each not in self.group_of]
        first = len(self.group_of) + 1
        parts = _parted(new, look)
        return (
            Labels([*self.groups, *_numbered(parts, range(first, first + len(new)))])
            if new
            else self
        )

    def split(self, look: Callable[[Piece], Rank]) -> Labels:
        groups: list[LabelGroup] = []
        for group in self.groups:
            if group.pieces[1:]:
                groups += _numbered(sorted(_parted(group.pieces, look), key=len), group.numbers)
            else:
                groups.append(group)
        return self if len(groups) == len(self.groups) else Labels(groups)

    def mixed(self, looks: Mapping[Piece, Rank]) -> Labels:
        """Of the pieces that have `looks`, those that look alike become one group."""
        heaps: dict[object, list[LabelGroup]] = {}
        for group in self.groups:
            heaps.setdefault(looks.get(group.pieces[0], group.numbers[0]), []).append(group)
        if len(heaps) == len(self.groups):
            return self
        return Labels(
            LabelGroup(
                tuple(sorted(number for each in heap for number in each.numbers)),
                tuple(sorted((piece for each in heap for piece in each.pieces), key=by_index)),
            )
            for heap in heaps.values()
        )


def _parted(pieces: Iterable[Piece], look: Callable[[Piece], Rank]) -> list[list[Piece]]:
    parts: dict[Rank, list[Piece]] = {}
    for piece in sorted(pieces, key=by_index):
        parts.setdefault(look(piece), []).append(piece)
    return [parts[each] for each in sorted(parts)]


def _numbered(parts: list[list[Piece]], numbers: Iterable[int]) -> Iterator[LabelGroup]:
    left = iter(numbers)
    return (LabelGroup(tuple([next(left) for _ in each]), tuple(each)) for each in parts)


def rank(value: Value, stand_in: Callable[[Piece], int | None] = lambda piece: None) -> Rank:
    """Any two of these can be compared. A piece that has a `stand_in` is ranked by that alone."""
    if isinstance(value, Thing):
        number = stand_in(value) if isinstance(value, Piece) else None
        return (1, value.index) if number is None else (2, number)
    if isinstance(value, Worded):
        return 3, tuple([rank(each, stand_in) for each in value.values])
    if isinstance(value, tuple):
        items = [rank(each, stand_in) for each in value]
        is_unordered = type(value) is tuple and any(map(stand_in, pieces_in(value)))
        return 4, tuple(sorted(items) if is_unordered else items)
    if isinstance(value, UncertainValue):
        return 5, value.length or 0 if isinstance(value, Secret) else -1
    return (0,) if value is None else (6 + isinstance(value, str), value)


def pieces_in(value: Value) -> Iterator[Piece]:
    return (piece for piece, _ in mentions(value))


def mentions(value: Value, way: tuple[int, ...] = ()) -> Iterator[tuple[Piece, tuple[int, ...]]]:
    """Each piece in a value, with the way down to it. All the items of a list have one way."""
    if isinstance(value, Piece):
        yield value, way
    elif isinstance(value, Act | Worded | Record):
        parts = value.arguments if isinstance(value, Act) else value
        for at, each in enumerate(parts.values if isinstance(parts, Worded) else parts):
            yield from mentions(each, (*way, at))
    elif isinstance(value, tuple):
        for each in value:
            yield from mentions(each, way)
