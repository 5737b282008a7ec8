"""The course of one game, for a report: its values turn by turn, and where it was fought."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place, Value
from hexlex.game.game import Step
from hexlex.loading.position import Position
from hexlex.opponent.reading.forces import as_float, owner_of
from hexlex.opponent.reading.marches import find_marches
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Act, Offer
from hexlex.runtime.state import OCCUPANTS

_MOST_TURNS = 400


@dataclass(frozen=True)
class Course:
    """As data that can pass between processes. A turn is an outermost `during` block."""

    turns: int
    #: At the start and after each turn, each `--of` value that is a number.
    values: tuple[tuple[float | None, ...], ...]
    pieces: tuple[dict[str, int], ...]  # At the same moments, how many each player has on the map.
    attacks: dict[str, int]  # By place, the actions aimed at another player's piece.
    losses: dict[str, int]  # By place, the pieces that left the map from there.


class Onlooker:
    """Follows a game. It must `look` before each answer, and at the end."""

    def __init__(self, position: Position, of: Sequence[ir.Expression]) -> None:
        self._of, self._players = of, position.world.rulebook.players
        self._marches = find_marches(position.program.active_rules)
        kinds = position.world.kind_of
        self._at = {each: kind.fields["at"] for each, kind in kinds.items() if "at" in kind.fields}
        self._places: dict[Piece, Place | None] = {}
        self._turn: object = None
        self._turns = 0
        self._values: list[tuple[float | None, ...]] = []
        self._pieces: list[dict[str, int]] = []
        self._attacks, self._losses = Counter[str](), Counter[str]()

    def look(self, machine: Machine, step: Step | None) -> None:
        """`step` is the one that is about to be made."""
        places = {each: machine.state.read(at, each) for each, at in self._at.items()}
        self._losses.update(at.name for it, at in self._places.items() if at and not places[it])
        self._places, turn = places, machine.state.periods[:1]
        is_new = bool(step and turn and turn != self._turn)
        if (is_new or not step) and len(self._values) <= _MOST_TURNS:
            aside = machine.copy(Mode.PLAIN)
            self._values.append(tuple(_number(aside, each) for each in self._of))
            owners = (self._owner(each, aside) for each in places if places[each])
            self._pieces.append(dict(Counter(map(str, filter(None, owners)))))
        self._turn, self._turns = turn, self._turns + is_new
        if step and isinstance(step.request, Offer) and isinstance(step.answer, Act):
            self._attacks.update(self._aims(machine.copy(Mode.PLAIN), step.answer, step.request))

    def _owner(self, piece: Piece, machine: Machine) -> Value:
        return owner_of(piece, machine, self._players, self._marches.values())

    def _aims(self, machine: Machine, act: Act, offer: Offer) -> list[str]:
        named = [each for each in act.arguments if isinstance(each, Piece)]
        for place in (each for each in act.arguments if isinstance(each, Place)):
            named += machine.state.columns[OCCUPANTS][place.index]
        foes = (it for it in named if self._owner(it, machine) not in (None, offer.player))
        return [at.name for at in map(self._places.get, foes) if at][:1]

    def course(self) -> Course:
        series = tuple(self._values), tuple(self._pieces)
        return Course(self._turns, *series, dict(self._attacks), dict(self._losses))


def _number(machine: Machine, expression: ir.Expression) -> float | None:
    with suppress(HexlexError):
        value = machine.context.settled(machine.evaluate(expression))
        return as_float(value) if isinstance(value, int | Fraction) else None
    return None
