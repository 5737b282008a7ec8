"""Which pieces each label could be, going by all that the viewer has seen since."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeAlias

from hexlex.checker.types import Field
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.game.knowledge.history import Knowledge, Observation
from hexlex.game.knowledge.labels import LabelGroup, pieces_in, rank
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.snapshots import field_value
from hexlex.loading.position import Position
from hexlex.runtime.context import Context
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act
from hexlex.runtime.secrets import Secret, Unidentified
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.state import State
from hexlex.runtime.world import World

# For the number of a label, the names of the pieces that it can be. One not here can be any.
Possible: TypeAlias = Mapping[int, frozenset[str]]


class _Lesson(NamedTuple):
    """What one step shows of some labels."""

    learnt: Possible
    mixed: set[int]  # Those of which nothing that is seen later says what they were before it.
    alike: set[int]  # Those that cannot be told from some other after it.


def _with(possible: Possible, learnt: Possible) -> Possible:
    news = {each: names & possible.get(each, names) for each, names in learnt.items()}
    return {**possible, **news} if news else possible


def _without(possible: Possible, labels: set[int]) -> Possible:
    return {it: names for it, names in possible.items() if it not in labels} if labels else possible


class Casting:
    """It only saves the sampler from trying what cannot fit, so it may know less than it could."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._count = len(knowledge.game.position.world.pieces)
        self._learnt: dict[Observation, _Lesson] = {}
        self._auditions: tuple[World, World] | None = None

    def possible(self) -> list[Possible]:
        """Before the game's start and before each step, then as the game stands."""
        found: list[Possible] = [{}]
        for learnt, mixed, _ in reversed(self._lessons()):
            found.append(_with(_without(found[-1], mixed), learnt))
        return found[::-1]

    def so_far(self) -> Possible:
        """As the game stands, by what each label has shown or done since it was last mixed up."""
        found: Possible = {}
        for learnt, _, alike in self._lessons():
            found = _without(_with(found, learnt), alike)
        return found

    def _lessons(self) -> list[_Lesson]:
        self._learnt = {
            each: self._learnt.get(each) or self._lesson(number, each)
            for number, each in enumerate(self.knowledge.observations)
        }
        return [*self._learnt.values()]

    def _lesson(self, number: int, observation: Observation) -> _Lesson:
        learnt, before = self._learn(number, observation), self.knowledge.before(number).labels
        apart = {it: group.numbers for group in before.groups for it in group.numbers}
        mixed, alike = set[int](), set[int]()
        for group, _ in observation.after.labels.groups:
            if not {*group} <= {*apart.get(group[0], ())} or (group[1:] and learnt.keys() & group):
                mixed.update(group)
            alike.update(group if group[1:] else ())
        return _Lesson(learnt, mixed, alike)

    def _learn(self, number: int, observation: Observation) -> Possible:
        found: dict[int, frozenset[str]] = {}
        act = observation.step and observation.step.answer
        if isinstance(act, Act) and number:
            for label in (each for each in pieces_in(act) if isinstance(each, Unidentified)):
                position = self.knowledge.observations[number - 1].position
                found[self._number(label)] = frozenset(self._could_have(position, label, act))
        for site, *rest in reversed([each.event for each in observation.seen]):
            if site and site.kind is SiteKind.SIGHT and not site.subject and rest[0][1]:
                found[self._number(rest[0][0])] = frozenset([rest[1].name])
        return found

    def _number(self, label: Piece) -> int:
        return label.index - self._count + 1

    def _could_have(self, position: Position, label: Piece, act: Act) -> Iterator[str]:
        """The unseen pieces for which, put in the label's place, the action might be legal."""
        world, state = position.world, position.state.copy()
        assert world.veil
        link = position.program.link(self._with_the_unseen(world), Mode.PLAIN)
        fields = [each for each in world.kind_of[label].fields.values() if each.changing]
        seen = {each: state.read(each, label) for each in fields}
        true = self.knowledge.game.position.world
        where = next((each for each in fields if each.locates), None)
        is_placed = where and not isinstance(seen[where], Secret)
        if where and is_placed:
            for each in world.veil.unseen.values():
                _set(state, where, each, None)
        verdicts: dict[object, bool] = {}
        for piece in (it for it in world.veil.unseen.values() if label.kinds <= it.kinds):
            kind = true.kind_of[piece]
            fixed = [
                field_value(state, piece, it) for it in kind.fields.values() if not it.changing
            ]
            if (likeness := (kind, *map(rank, fixed))) not in verdicts:
                trial = state.copy()
                for field, value in seen.items():
                    if field is where and is_placed:
                        trial.write(field, label, None)
                        trial.write(field, piece, value)
                    elif field is not where:
                        _set(trial, field, piece, value)
                verdicts[likeness] = _may_be_legal(
                    Context(link, trial), Renaming({label: piece})(act)
                )
            if verdicts[likeness]:
                yield piece.name

    def _with_the_unseen(self, world: World) -> World:
        """They are public, as the list of a game's pieces is. None of them is on the map."""
        if not (self._auditions and self._auditions[0] is world):
            assert world.veil
            twin, true = world.twin(), self.knowledge.game.position.world
            twin.veil = replace(world.veil, unseen={})
            twin.pieces |= world.veil.unseen
            twin.kind_of |= {each: true.kind_of[each] for each in world.veil.unseen.values()}
            self._auditions = world, twin
        return self._auditions[1]


def _set(state: State, field: Field, piece: Piece, value: Value) -> None:
    """Without moving the piece on the map, where it is not."""
    column = state.columns[field.number] = state.columns[field.number].copy()
    column[piece.index] = value


def _may_be_legal(c: Context, act: Act) -> bool:
    try:
        return bool(c.link.tests[act.action].onward[0](c, None, act.arguments))
    except HexlexError:
        return True


def match(
    group: LabelGroup, possible: Possible, before: Mapping[int, Piece], random: Random
) -> dict[int, Piece] | None:
    """A piece for each label of a group, if there can be; as `before`, as far as that can be."""
    options = {
        number: [it for it in group.pieces if number not in possible or it.name in possible[number]]
        for number in group.numbers
    }
    holders: dict[Piece, int] = {}

    def seat(number: int, tried: set[Piece]) -> bool:
        """Takes a free piece if there is one, or else one whose holder can take another."""
        if free := [each for each in options[number] if each not in holders]:
            holders[before[number] if before.get(number) in free else random.choice(free)] = number
            return True
        for piece in random.sample(options[number], len(options[number])):
            if piece not in tried:
                tried.add(piece)
                if seat(holders[piece], tried):
                    holders[piece] = number
                    return True
        return False

    in_turn = sorted(
        random.sample(group.numbers, len(group.numbers)), key=lambda it: len(options[it])
    )
    is_whole = all(seat(each, set()) for each in in_turn)
    return {number: piece for piece, number in holders.items()} if is_whole else None


def fits(group: LabelGroup, possible: Possible, cast: Mapping[int, Piece]) -> bool:
    chosen: Collection[Piece | None] = [cast.get(each) for each in group.numbers]
    return {*chosen} == {*group.pieces} and all(
        number not in possible or cast[number].name in possible[number] for number in group.numbers
    )
