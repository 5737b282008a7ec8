"""A trial: one question in one position, with the answers to what it asks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

from hexlex.analysis.witnesses.stages import Address, TrialStage, things_in
from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.core.values import Edge, Piece, Place, Value, as_code
from hexlex.game.answers import plain_answer
from hexlex.runtime.requests import Act
from hexlex.runtime.state import OCCUPANTS

# What is asked: a call of a routine, an expression, or with None whether the invariants hold.
Subject = Routine | ir.Expression | None


class Deed(list[Any]):
    """An action that was taken, as a record holds it. `code` is how an example writes it."""

    code: str


def plain_reply(answer: Value) -> Any:
    if not isinstance(answer, Act):
        return plain_answer(answer)
    deed = Deed(plain_answer(answer))
    deed.code = call_code(answer.action.name, answer.arguments)
    return deed


@dataclass(frozen=True)
class Replies:
    """Dice and choices as plain data, as an example lists them. Forced choices are left out."""

    dice: tuple[Any, ...] = ()
    choices: tuple[Any, ...] = ()

    def __len__(self) -> int:
        return len(self.dice) + len(self.choices)


@dataclass(frozen=True, eq=False)
class Trial:
    """Where its `replies` run out or do not fit, it is answered at random from `seed`."""

    stage: TrialStage
    options: frozenset[str]
    changes: Mapping[Address, Value] = field(default_factory=dict)
    absent: frozenset[Piece] = frozenset()
    subject: Subject = None
    arguments: tuple[Value, ...] = ()
    part: str | None = None  # The one field of the result that is read.
    replies: Replies = Replies()
    seed: int = 0

    def value(self, address: Address) -> Value:
        return self.changes[address] if address in self.changes else self.stage.value(address)

    def changed(self, changes: Mapping[Address, Value]) -> Trial:
        return replace(self, changes={**self.changes, **changes})

    @property
    def pieces(self) -> list[Piece]:
        return [each for each in self.stage.world.pieces.values() if each not in self.absent]

    def place_of(self, piece: Piece) -> Place | None:
        location = self.stage.location(piece)
        place: Place | None = self.value((location, piece)) if location else None
        return place

    def pieces_in(self, places: Set[Place]) -> set[Piece]:
        """Perhaps with some that are absent."""
        stacks = self.stage.state.columns[OCCUPANTS]
        found = {key for held, key in self.changes if held.locates}
        found.update(*(stacks[each.index] for each in places))
        return {each for each in found if self.place_of(each) in places}

    @property
    def named(self) -> list[Value]:
        """The things that the question itself names."""
        values = self.arguments
        if isinstance(self.subject, ir.Expression):
            nodes = ir.walk(self.subject)
            values = tuple(each.value for each in nodes if isinstance(each, ir.Constant))
        return list(dict.fromkeys(things_in(values)))

    @property
    def stated(self) -> dict[Address, Value]:
        """The values that a position would have to give."""
        stage, absent = self.stage, self.absent
        return {
            address: value
            for address in (*stage.stated, *self.changes)
            if absent.isdisjoint(things_in(address[1]))
            and (value := self.value(address)) != stage.plain(address)
        }

    def without(self, pieces: Iterable[Piece]) -> Trial | None:
        """With every mention of those pieces gone, if the position can stand that."""
        world = self.stage.world
        trial = replace(self, absent=self.absent.union(pieces))
        absent, changes = trial.absent, dict[Address, Value]()
        if not absent.isdisjoint(self.named):
            return None
        for each in absent:
            location = self.stage.location(each)
            if each.name in world.rulebook.pieces or (location and not location.changing):
                return None
        for address in (*self.stage.mentions, *self.changes):
            (held, key), value = address, self.value(address)
            if held.keys and not absent.isdisjoint(things_in(key)):
                changes[address] = self.stage.state.defaults.values[held]
            elif key not in absent and not absent.isdisjoint(things_in(value)):
                if isinstance(held.type, types.Optional):
                    changes[address] = None
                elif isinstance(held.type, types.List):
                    changes[address] = tuple(v for v in value if absent.isdisjoint(things_in(v)))
                else:
                    return None
        return trial.changed(changes)

    @property
    def seen_code(self) -> str:
        """What a rule of sight is asked about: some state, a field, or which piece it is."""
        assert isinstance(self.subject, Routine)
        if isinstance(state := self.subject.conceals, types.Field):
            return address_code((state, self.arguments[1:] or None))
        _, thing, part = self.arguments
        return f"{_code(thing)}.{part}" if part else _code(thing)

    @property
    def code(self) -> str:
        """The question as one would type it."""
        if isinstance(self.subject, Routine) and self.subject.conceals:
            return f"sees({as_code(self.arguments[0])}, {self.seen_code})"
        if isinstance(self.subject, Routine):
            call = call_code(self.subject.name, self.arguments)
            return f"{call}.{self.part}" if self.part else call
        return self.subject.span.one_line if self.subject else "true"


def call_code(name: str, arguments: Iterable[Value]) -> str:
    return f"{name}({', '.join(map(_code, arguments))})"


def _code(value: Value) -> str:
    if isinstance(value, Edge):
        ends = (as_code(Place(name, 0)) for name in value.name.split("/"))
        return f"edge({', '.join(ends)})"
    return as_code(value)


def address_code(address: Address) -> str:
    """The expression that reads it."""
    held, key = address
    if held.keys:
        return call_code(held.name, key)
    return held.name if key is None else f"{_code(key)}.{held.name}"
