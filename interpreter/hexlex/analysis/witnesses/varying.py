"""Making a new trial from an old one, by changing only what the rules in question touch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from hexlex.analysis.witnesses.stages import Address, things_in
from hexlex.analysis.witnesses.trials import Replies, Trial
from hexlex.analysis.witnesses.values import NoValueError, ValuePicker, patch
from hexlex.analysis.witnesses.versions import Version
from hexlex.checker import types
from hexlex.checker.model import IDENTITY, Routine, UncertainValue
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place, Value
from hexlex.runtime.linkage import Mode

_Move = Callable[[Trial], Trial]
_MOST_DICE_SWEPT, _MOST_VALUES_SWEPT = 3, 12
_PATCHES = (2, 3, 7, 7, 19, 19, 60, 170)  # How many places are changed at once.


class Variations:
    """`close` are the fields of the very lines that matter, and `far` those of all that is called.

    Fixed fields are left as the counters and the map have them until it `is_bold`.
    """

    def __init__(
        self,
        random: Random,
        picker: ValuePicker,
        rules: Version,
        close: Iterable[Field],
        far: Iterable[Field],
    ) -> None:
        self._random = random
        self._picker = picker
        self._rules = rules
        self._close, self._far = (sorted(each, key=lambda f: f.number) for each in (close, far))
        self.is_bold = False
        self.options: Sequence[frozenset[str]] = ()
        moves: dict[_Move, int] = {self._one_argument: 4, self.asked_anew: 2, self._other_dice: 3}
        if self._far:
            moves |= {self._one_value: 9, self._one_thing: 3, self._many_things: 2}
            moves |= {self._other_cast: 1}
        if any(each.locates and each.changing for each in self._far):
            moves |= {self._one_move: 4, self._crowd: 2}
        self._moves, self._weights = list(moves), list(moves.values())

    def of(self, trial: Trial) -> Trial:
        random = self._random
        if self.options and random.random() < 0.1:
            trial = replace(trial, options=random.choice(self.options))
        for move in random.choices(self._moves, self._weights, k=random.choice((1, 1, 2, 3, 5))):
            with suppress(NoValueError):
                trial = move(trial)
        is_action = isinstance(trial.subject, Routine) and trial.subject.category == "action"
        return self._listed(trial, keeps=True) if is_action and random.random() < 0.6 else trial

    def near(self, trial: Trial) -> Iterator[Trial]:
        """Each face of its first dice, and each value of an argument that has only a few."""
        dice, given = trial.replies.dice, trial.arguments
        for at, face in product(range(min(len(dice), _MOST_DICE_SWEPT)), range(1, 7)):
            if face != dice[at]:
                rolled = (*dice[:at], face, *dice[at + 1 :])
                yield replace(trial, replies=replace(trial.replies, dice=rolled))
        parameters = trial.subject.parameters if isinstance(trial.subject, Routine) else []
        for at, (_, type_) in enumerate(parameters):
            for value in (types.finite_values(type_, 1000) or [])[:_MOST_VALUES_SWEPT]:
                if value != given[at]:
                    yield replace(trial, arguments=(*given[:at], value, *given[at + 1 :]))

    # ---- The question

    def asked_anew(self, trial: Trial) -> Trial:
        routine = trial.subject
        if not isinstance(routine, Routine):
            return trial
        trial = replace(trial, arguments=(), replies=Replies(), seed=self._random.getrandbits(32))
        for _, type_ in routine.parameters:
            trial = replace(trial, arguments=(*trial.arguments, self._argument(type_, trial)))
        trial = self.with_a_part(trial)
        return self._listed(trial, keeps=False) if routine.category == "action" else trial

    def with_a_part(self, trial: Trial) -> Trial:
        """One field of what is hidden; or of a table's record, since another may be unknown."""
        routine = trial.subject
        if isinstance(routine, Routine) and isinstance(routine.conceals, Kind):
            player, thing, _ = trial.arguments
            kind = trial.stage.world.kind_of.get(thing, routine.conceals)
            part = self._random.choice([*kind.fields, *[IDENTITY] * kind.is_piece])
            return replace(trial, arguments=(player, thing, part))
        is_table = isinstance(routine, Routine) and routine.category == "table"
        if (
            is_table
            and isinstance(routine, Routine)
            and isinstance(routine.result, types.RecordType)
        ):
            return replace(trial, part=self._random.choice(list(routine.result.fields)))
        return trial

    def _argument(self, type_: types.Type, trial: Trial, now: Value = None) -> Value:
        """Two pieces in one call are seldom the same, and two places in a row are often a step."""
        last = trial.arguments[-1] if trial.arguments and now is None else None
        near = last.neighbours if isinstance(last, Place) else ()
        if near and type_ is trial.stage.world.rulebook.place and self._random.random() < 0.7:
            return self._random.choice(near)
        for _ in range(4):
            value = self._picker.value(type_, trial, now)
            if not (isinstance(value, Piece) and value in trial.arguments):
                break
        return value

    def _one_argument(self, trial: Trial) -> Trial:
        if not (isinstance(trial.subject, Routine) and trial.arguments):
            return self._one_value(trial)
        at, arguments = self._random.randrange(len(trial.arguments)), list(trial.arguments)
        arguments[at] = self._argument(trial.subject.parameters[at][1], trial, arguments[at])
        return self.with_a_part(replace(trial, arguments=tuple(arguments)))

    def _listed(self, trial: Trial, *, keeps: bool) -> Trial:
        """An action's arguments from their own lists. It `keeps` those that are there already."""
        action, rules, arguments = (
            trial.subject,
            self._rules.rules(trial.options),
            [*trial.arguments],
        )
        if isinstance(action, Routine) and rules and rules.definition(action):
            with (
                self._rules.machine(trial, Mode.CITED) as machine,
                suppress(HexlexError, RecursionError),
            ):
                c = machine.context
                for at, listing in enumerate(c.link.tests[action].lists):
                    listed = c.settled(tuple(listing(c, *arguments[:at])))
                    if listed and not (keeps and arguments[at] in listed):
                        arguments[at] = self._random.choice(listed)
        return replace(trial, arguments=tuple(arguments))

    def _other_dice(self, trial: Trial) -> Trial:
        """The first so many replies are kept."""
        random, replies = self._random, trial.replies
        if replies == Replies():
            return self._one_value(replace(trial, seed=random.getrandbits(32)))
        kept = (
            each[: random.randrange(len(each) or 1)] for each in (replies.dice, replies.choices)
        )
        return replace(trial, replies=Replies(*kept), seed=random.getrandbits(32))

    # ---- The position

    def _fields(self) -> list[Field]:
        fields = self._close if self._random.random() < 0.6 else self._far
        free = [each for each in fields if self._is_free(each)]
        return free or [each for each in self._far if self._is_free(each)]

    def _is_free(self, field: Field) -> bool:
        return field.changing or (self.is_bold and not field.locates)

    def _field(self) -> Field:
        if not (fields := self._fields()):
            raise NoValueError
        return self._random.choice(fields)

    def _address(self, field: Field, trial: Trial) -> Address:
        if isinstance(field.owner, Kind):
            return field, self._picker.thing(field.owner, trial)
        keys = tuple(self._key(type_, trial) for _, type_ in field.keys)
        return field, keys or None

    def _key(self, type_: types.Type, trial: Trial) -> Value:
        members = types.finite_values(type_, 1000) or ()
        given = [each for each in trial.arguments if any(each is one for one in members)]
        if given and self._random.random() < 0.5:
            return self._random.choice(given)
        return self._picker.value(type_, trial)

    def _value(self, address: Address, trial: Trial) -> Value:
        """A fixed field most often gets a value that something else has."""
        field, now = address[0], trial.value(address)
        if isinstance(field.owner, Kind) and not field.changing and self._random.random() < 0.4:
            other = self._random.choice(trial.stage.world.members(field.owner))
            value = trial.stage.value((field, other))
            is_usable = not isinstance(value, UncertainValue) and value != now
            if is_usable and trial.absent.isdisjoint(things_in(value)):
                return value
        if field.changing and self._random.random() < 0.1:
            value = trial.stage.state.defaults.values.get(field)
            if value is not None and trial.absent.isdisjoint(things_in(value)):
                return value
        return self._picker.value(field.type, trial, now)

    def _one_value(self, trial: Trial) -> Trial:
        address = self._address(self._field(), trial)
        return trial.changed({address: self._value(address, trial)})

    def _one_thing(self, trial: Trial) -> Trial:
        """Several fields of one piece or place, and of the game, for a `when` with many parts."""
        fields, owner = self._fields(), self._address(self._field(), trial)[1]
        kind = trial.stage.world.kind_of.get(owner) if isinstance(owner, Piece) else None
        for field in (each for each in fields if self._random.random() < 0.5):
            is_its = kind and kind.fields.get(field.name) is field
            address = (field, owner) if is_its else self._address(field, trial)
            trial = trial.changed({address: self._value(address, trial)})
        return trial

    def _many_things(self, trial: Trial) -> Trial:
        """One value for like pieces, for a patch of the map, or for many keys."""
        random, (field, key) = self._random, self._address(self._field(), trial)
        value, share = self._value((field, key), trial), random.choice((1, 1, 0.5))
        if isinstance(key, Piece):
            keys: list[Value] = self._like(key, trial)
        elif field.keys:
            keys = [self._address(field, trial)[1] for _ in range(8)]
        elif key is None:
            keys = [None]
        else:
            centre, size = self._picker.place(trial), random.choice(_PATCHES)
            keys = patch(centre, size, lambda each: each.neighbours)
            if not isinstance(key, Place):
                keys = [edge for each in keys[:19] for edge in each.edges.values()]
        return trial.changed({(field, each): value for each in keys if random.random() < share})

    def _like(self, piece: Piece, trial: Trial) -> list[Piece]:
        """Those of its kind that share one of its enums or its place, or all of them."""
        kind = trial.stage.world.kind_of[piece]
        marks = [f for f in kind.fields.values() if isinstance(f.type, types.Enum) or f.locates]
        pieces = [each for each in trial.pieces if kind.name in each.kinds]
        if not marks or self._random.random() < 0.2:
            return pieces
        mark = marks[0] if self._random.random() < 0.6 else self._random.choice(marks)
        return [each for each in pieces if trial.value((mark, each)) == trial.value((mark, piece))]

    def _moved(self, trial: Trial, places: Iterable[tuple[Piece, Place]]) -> Trial:
        fields = ((trial.stage.location(piece), piece, place) for piece, place in places)
        return trial.changed(
            {(at, piece): place for at, piece, place in fields if at and at.changing}
        )

    def _one_move(self, trial: Trial) -> Trial:
        is_any = trial.pieces and self._random.random() < 0.5
        piece = self._random.choice(trial.pieces) if is_any else self._picker.piece(None, trial)
        return self._moved(trial, [(piece, self._picker.place(trial))])

    def _crowd(self, trial: Trial) -> Trial:
        """Like pieces in one place, or round it."""
        if not trial.pieces:
            raise NoValueError
        random, place = self._random, self._picker.place(trial)
        pieces = self._like(random.choice(trial.pieces), trial)
        pieces = random.sample(pieces, min(len(pieces), random.randint(1, 7)))
        ring = list(place.neighbours) if random.random() < 0.3 else []
        random.shuffle(ring)
        return self._moved(trial, zip(pieces, ring or [place] * len(pieces), strict=False))

    def _other_cast(self, trial: Trial) -> Trial:
        """Fewer pieces make long procedures short, and leave room on the map."""
        declared, named = trial.stage.world.rulebook.pieces, set(trial.named)
        spare = [each for each in trial.pieces if each not in named and each.name not in declared]
        share = self._random.choice((0.3, 0.8, 0.95))
        return trial.without(each for each in spare if self._random.random() < share) or trial
