"""Which pieces each label could be, going by all that the viewer has seen since."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import TypeAlias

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


class Casting:
    """It only saves the sampler from trying what cannot fit, so it may know less than it could."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._count = len(knowledge.game.position.world.pieces)
        self._learnt: dict[Observation, Possible] = {}
        self._auditions: tuple[World, World] | None = None

    def possible(self) -> list[Possible]:
        """Before the game's start and before each step, then as the game stands."""
        observations, later = self._knowledge.observations, dict[int, frozenset[str]]()
        found: list[Possible] = [later]
        self._learn_all()
        for number, observation in reversed([*enumerate(observations)]):
            learnt, later = self._learnt[observation], dict(later)
            before = self._knowledge.before(number).labels.groups
            apart = {it: group.numbers for group in before for it in group.numbers}
            for group in (each.numbers for each in observation.after.labels.groups):
                is_mixed = not {*group} <= {*apart.get(group[0], ())}
                for each in group if is_mixed or (group[1:] and learnt.keys() & group) else ():
                    later.pop(each, None)
            later |= {each: names & later.get(each, names) for each, names in learnt.items()}
            found.append(later)
        return found[::-1]

    def so_far(self) -> Possible:
        """As the game stands, by what each label has shown or done since it was last mixed up."""
        found: dict[int, frozenset[str]] = {}
        for observation, learnt in self._learn_all().items():
            found |= {each: names & found.get(each, names) for each, names in learnt.items()}
            for group in observation.after.labels.groups if found else ():
                for each in group.numbers if group.numbers[1:] else ():
                    found.pop(each, None)
        return found

    def _learn_all(self) -> dict[Observation, Possible]:
        self._learnt = {
            each: self._learnt[each] if each in self._learnt else self._learn(number, each)
            for number, each in enumerate(self._knowledge.observations)
        }
        return self._learnt

    def _learn(self, number: int, observation: Observation) -> Possible:
        found: dict[int, frozenset[str]] = {}
        act = observation.step and observation.step.answer
        if isinstance(act, Act) and number:
            for label in (each for each in pieces_in(act) if isinstance(each, Unidentified)):
                position = self._knowledge.observations[number - 1].position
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
        true = self._knowledge.game.position.world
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
            twin, true = world.twin(), self._knowledge.game.position.world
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
    options: dict[int, list[Piece]] = {}
    for number in group.numbers:
        names, shuffled = possible.get(number), random.sample(group.pieces, len(group.pieces))
        if before.get(number) in shuffled:
            shuffled.insert(0, shuffled.pop(shuffled.index(before[number])))
        options[number] = [each for each in shuffled if names is None or each.name in names]
    holders: dict[Piece, int] = {}

    def seat(number: int, tried: set[Piece]) -> bool:
        """Takes a free piece if there is one, or else one whose holder can take another."""
        for piece in sorted(options[number], key=holders.__contains__):
            if piece not in tried:
                tried.add(piece)
                if piece not in holders or seat(holders[piece], tried):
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
