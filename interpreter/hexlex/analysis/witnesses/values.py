"""Drawing a likely value of a type at random."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import floor
from random import Random
from typing import TypeVar

from hexlex.analysis.witnesses.stages import things_in
from hexlex.analysis.witnesses.trials import Trial
from hexlex.checker import ir, types
from hexlex.checker.constants import constant_value
from hexlex.checker.model import Routine
from hexlex.core.values import Number, Piece, Place, PlaceName, Value, exact

T = TypeVar("T")


class NoValueError(Exception):
    """The position has nothing of the type that is wanted."""


def patch(centre: T, size: int, neighbours: Callable[[T], Iterable[T]]) -> list[T]:
    """So many places, the nearest first."""
    places, seen = [centre], {centre}
    for place in places:
        if len(places) >= size:
            break
        places += (each for each in neighbours(place) if each not in seen)
        seen.update(neighbours(place))
    return places[:size]


def constants_in(nodes: Sequence[ir.Node], routines: Sequence[Routine] = ()) -> list[Value]:
    """Those of some code, and the keys of the tables among it."""
    found = [constant_value(each) for each in nodes if isinstance(each, ir.Constant)]
    called = [*routines, *(each.routine for each in nodes if isinstance(each, ir.Call))]
    for routine in dict.fromkeys(called):
        for table in filter(None, (each.table for each in routine.definitions)):
            found += (v for masks in table.masks for key in masks for v in key.named_values())
    flat = (item for each in found for item in (each if type(each) is tuple else [each]))
    wanted = (each for each in flat if type(each) in (int, Fraction, str, PlaceName))
    return list(dict.fromkeys(wanted))


class ValuePicker:
    """Numbers lie at or beside the rules' constants, and things near those already in question.

    `close` are the constants of the very lines that matter, and `far` those of all that they call.
    """

    def __init__(self, random: Random, close: list[Value], far: list[Value]) -> None:
        self._random = random
        self._close = [each for each in close if type(each) in (int, Fraction)]
        self._far = [each for each in far if type(each) in (int, Fraction)]
        self._texts = [each for each in (*close, *far) if type(each) is str]
        self._labels = [each.name for each in (*close, *far) if type(each) is PlaceName]
        self.favourites: list[str] = []  # The names of things that deserve more tries.

    def value(self, type_: types.Type, trial: Trial, now: Value = None) -> Value:
        random = self._random
        if isinstance(type_, types.Optional):
            is_none = random.random() < (0.1 if now is None else 0.3)
            return None if is_none else self.value(type_.inner, trial, now)
        if type_ is types.BOOL:
            return not now if type(now) is bool else random.random() < 0.5
        if isinstance(type_, types.Enum):
            return random.choice(list(type_.members.values()))
        if types.is_numeric(type_):
            return self._number(type_, trial, now)
        if isinstance(type_, types.Kind):
            return self.thing(type_, trial)
        if isinstance(type_, types.RecordType):
            return self._record(type_, trial, now)
        if isinstance(type_, types.List):
            return self._list(type_.item, trial, now if type(now) is tuple else ())
        if isinstance(type_, types.Deck):  # A list is a deck in a known order.
            return self._list(type_.item, trial, ())
        if type_ is types.TEXT:
            return random.choice(self._texts or ["x", "y"])
        raise NoValueError

    def _number(self, type_: types.Type, trial: Trial, now: Value) -> Number:
        random = self._random
        given = (*trial.arguments, now, *list(trial.changes.values())[-4:])
        met = [each for each in given if type(each) in (int, Fraction)]
        pools = [each for each in (self._close, self._close, self._far, met, met) if each] or [[0]]
        first, second = (random.choice(random.choice(pools)) for _ in range(2))
        way = random.random()
        if way < 0.5:
            number = first + random.choice((0, 0, 1, -1))
        elif way < 0.75:
            number = random.randint(0, 8)
        elif way < 0.92:
            number = random.choice((first + second, first - second, first * second, -first))
            number += random.choice((0, 0, 1, -1))
        else:
            number = random.randint(-10, random.choice((20, 120)))
        if not isinstance(type_, types.Int):
            return exact(Fraction(number) / random.choice((1, 1, 1, 2, 3)))
        whole: int = floor(number)
        if type_.holds(whole):
            return whole
        if type_.lowest is not None and type_.highest is not None:
            return random.randint(type_.lowest, type_.highest)
        return type_.lowest if type_.lowest is not None else type_.highest or 0

    def _record(self, type_: types.RecordType, trial: Trial, now: Value) -> Value:
        fields = list(type_.fields.values())
        if not isinstance(now, tuple):
            return type_.make(self.value(each.type, trial) for each in fields)
        at, items = self._random.randrange(len(fields)), list(now)
        items[at] = self.value(fields[at].type, trial, items[at])
        return type_.make(items)

    def _list(self, item: types.Type, trial: Trial, now: tuple[Value, ...]) -> tuple[Value, ...]:
        random, way = self._random, self._random.random()
        if now and way < 0.25:
            at = random.randrange(len(now))
            return now[:at] + now[at + 1 :]
        kept = now if way < 0.55 else ()
        size = 1 if kept else random.choice((0, 1, 1, 1, 2, 2, 3, 5))
        items = (*kept, *(self.value(item, trial) for _ in range(size)))
        return tuple(dict.fromkeys(items)) if isinstance(item, types.Kind) else items

    # ---- Things

    def thing(self, kind: types.Kind, trial: Trial) -> Value:
        if kind.is_piece:
            return self.piece(kind, trial)
        place = self.place(trial)
        if kind is trial.stage.world.rulebook.place:
            return place
        if not place.neighbours:
            raise NoValueError
        anchors = self.anchors(trial)
        between = [each for each in place.neighbours if each in anchors]
        is_between = between and self._random.random() < 0.7
        return place.edges[self._random.choice(between if is_between else place.neighbours)]

    def piece(self, kind: types.Kind | None, trial: Trial) -> Piece:
        random, way = self._random, self._random.random()
        pieces = [each for each in trial.pieces if kind is None or kind.name in each.kinds]
        if not pieces:
            raise NoValueError
        if self.favourites and way < 0.3:
            likely = [each for each in pieces if each.name in self.favourites]
        elif way < 0.45:
            likely = [each for each in trial.named if each in pieces]
        elif way < 0.6:
            likely = [key for _, key in list(trial.changes)[-3:] if key in pieces]
        elif way < 0.85:
            near = {each for at in self.anchors(trial) for each in (at, *at.neighbours)}
            likely = [*filter(trial.pieces_in(near).__contains__, pieces)]
        else:
            likely = []
        return random.choice(likely or pieces)

    def anchors(self, trial: Trial) -> list[Place]:
        """The places that the question is about; failing any, those that were last changed."""
        things = trial.named or list(things_in(tuple(list(trial.changes.items())[-2:])))
        places = (trial.place_of(each) if isinstance(each, Piece) else each for each in things)
        return [each for each in places if isinstance(each, Place)]

    def place(self, trial: Trial) -> Place:
        random, world, way = self._random, trial.stage.world, self._random.random()
        if not (world.board and world.places):
            raise NoValueError
        names = world.board.names
        if way < 0.25 and (known := [n for n in (*self._labels, *self.favourites) if n in names]):
            return world.places[names[random.choice(known)]]
        if way > 0.88:
            return random.choice(world.places)
        anchors = self.anchors(trial) if way < 0.75 else []
        if not anchors and (pieces := trial.pieces):
            anchors = list(filter(None, [trial.place_of(random.choice(pieces))]))
        place = random.choice(anchors or world.places)
        heading = random.randrange(12) if random.random() < 0.5 else None
        for _ in range(random.choice((0, 0, 0, 1, 1, 1, 1, 2, random.randint(2, 9)))):
            if near := place.neighbours:
                place = random.choice(near) if heading is None else near[heading % len(near)]
        return place
