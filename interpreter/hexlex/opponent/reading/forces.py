"""Whose each piece is, how strong it is, and what it is worth."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from math import fsum

from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine
from hexlex.checker.types import Field
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Member, Piece, Place, Value
from hexlex.game.snapshots import field_value
from hexlex.opponent.reading.marches import March, is_on_the_map, removes
from hexlex.opponent.trial import Trial
from hexlex.runtime.machine import Machine
from hexlex.runtime.state import State

_LEAST_POWER, _MOST_POWER = 0.1, 4.0
# A piece's worth is so much for being there, for its printed power, and for its present power.
_FOR_BEING, _FOR_PRINTED, _FOR_PRESENT = 0.35, 0.35, 0.3
_LEFT_AFTER_A_HIT = 0.6
_LARGEST_NUMBER = 10**9


def as_float(value: Value) -> float:
    """A number or a truth of the rules. One may be too large for a float."""
    return float(max(-_LARGEST_NUMBER, min(value or 0, _LARGEST_NUMBER)))


def owner_of(
    piece: Piece, machine: Machine, players: types.Enum | None, marches: Iterable[March]
) -> Value:
    """A piece's first field that is a player; failing that, whoever may move it."""
    for field in machine.context.world.kind_of[piece].fields.values():
        if types.present(field.type) is players:
            owner = field_value(machine.state, piece, field)
            return owner if isinstance(owner, Member) else None
    for march in marches:
        local, by = march.definition.parameters[march.piece_at], march.definition.player
        if by and march.takes(piece) and ir.free_locals(list(ir.walk(by))) == {local}:
            with suppress(HexlexError):
                return machine.evaluate(by, {local: piece})
    return None


class Forces:
    """The pieces that can stand on the map.

    A piece's *power* is the mean of the numbers that the fighting code asks of it, each as a share
    of that number's mean over all pieces. So an average piece has a power of 1, and is worth 1.
    """

    def __init__(self, start: Trial, marches: Iterable[March], players: types.Enum) -> None:
        self._start, self._players, self._marches = start, players, list(marches)
        world = self._world = start.context.world
        self.pieces = [each for each, kind in world.kind_of.items() if "at" in kind.fields]
        self.at = {each: world.kind_of[each].fields["at"] for each in self.pieces}
        self._graph: Dependencies = start.context.link.active_rules.dependencies
        fighting = self._fighting_code()
        self._wounds = self._find_wounds()
        self._gauges = self._find_gauges(fighting)
        read = {field for each in self._gauges for field in self._graph.footprint(each[0]).reads}
        #: The changing fields that a piece's power and worth depend on.
        self.conditions = [
            each
            for each in world.rulebook.fields
            if each.changing and is_on_the_map(each.owner or types.BOOL) and not each.locates
            if each in self._wounds or (each in read and not each.period)
        ]
        self._conditions_of = {
            piece: [each for each in self.conditions if str(each.owner) in piece.kinds]
            for piece in self.pieces
        }
        self._known: dict[tuple[Value, ...], tuple[float, float]] = {}

    def place(self, piece: Piece, state: State) -> Place | None:
        place: Place | None = state.columns[self.at[piece].number][piece.index]
        return place

    def owner(self, piece: Piece, machine: Machine) -> Value:
        return owner_of(piece, machine, self._players, self._marches)

    def power(self, piece: Piece, state: State) -> float:
        return self._rated(piece, state)[0]

    def worth(self, piece: Piece, state: State) -> float:
        return self._rated(piece, state)[1]

    def _rated(self, piece: Piece, state: State) -> tuple[float, float]:
        """Worked out at the game's start, with only the piece's own condition changed."""
        fields, columns = self._conditions_of[piece], state.columns
        key = (piece, *[columns[each.number][piece.index] for each in fields])
        if key not in self._known:
            fresh, worn, health = self._placed(piece), self._placed(piece), 1.0
            for field, value in zip(fields, key[1:], strict=True):
                worn.state.write(field, piece, value)
                health *= self._health(field, value)
            power = self._power(piece, worn)
            worth = _FOR_BEING + _FOR_PRINTED * self._power(piece, fresh) + _FOR_PRESENT * power
            self._known[key] = power * (0.5 + health / 2), worth * health
        return self._known[key]

    def _placed(self, piece: Piece) -> Trial:
        machine = self._start.copy()
        if self._world.places and not self.place(piece, machine.state):
            machine.state.write(self.at[piece], piece, self._world.places[0])
        return machine

    def _power(self, piece: Piece, machine: Trial) -> float:
        shares = [
            number / mean
            for gauge, local, mean in self._gauges
            if (number := _gauged(machine, gauge, local, piece)) is not None
        ]
        return max(_LEAST_POWER, min(fsum(shares) / len(shares), _MOST_POWER)) if shares else 1.0

    def _health(self, field: Field, value: Value) -> float:
        """The share of a piece that is left, as far as one field tells."""
        wound = self._wounds.get(field)
        if wound is None or value is None:
            return 1.0
        if not isinstance(wound, ir.Arithmetic):
            return _LEFT_AFTER_A_HIT if value == wound.value else 1.0
        if wound.operator == "+":
            return 1 / (1 + max(as_float(value), 0) / 2)
        column = self._start.state.columns[field.number]
        most = max(as_float(column[each.index]) for each in self.pieces)
        return max(0.1, min((0.5 + as_float(value)) / (0.5 + max(most, 1)), 2))

    # ---- Briefing the code

    def _fighting_code(self) -> list[ir.Node]:
        """That of the procedures that roll or remove a piece, their callers, and their rules."""
        graph = self._graph
        active = [each for each in self._world.rulebook.routines.values() if not each.is_pure]
        deadly = [
            each
            for each in active
            if any(isinstance(node, ir.Roll) or removes(node) for node in graph.nodes(each))
        ]
        near = [each for each in active if each in deadly or {*graph.calls(each)} & {*deadly}]
        rules = [callee for each in near for callee in graph.calls(each) if callee.is_pure]
        return [node for each in (*near, *graph.callees_first(rules)) for node in graph.nodes(each)]

    def _find_wounds(self) -> dict[Field, ir.Constant | ir.Arithmetic]:
        """The fields that decide whether a piece is removed, each with what a hit sets it to."""
        graph, found = self._graph, dict[Field, ir.Constant | ir.Arithmetic]()
        for routine in self._world.rulebook.routines.values():
            nodes = graph.nodes(routine)
            tested = {
                field
                for each in nodes
                if isinstance(each, ir.If) and any(map(removes, graph.nodes_behind(each)))
                for branch in each.branches
                for field in graph.own_footprint(branch.condition).state_read
            }
            for each in nodes:
                if isinstance(each, ir.Change) and each.target.field in tested:
                    value = each.value.value if isinstance(each.value, ir.Guard) else each.value
                    is_count = isinstance(value, ir.Arithmetic) and types.is_numeric(value.type)
                    if is_count or isinstance(value, ir.Constant):
                        assert isinstance(value, ir.Constant | ir.Arithmetic)
                        found.setdefault(each.target.field, value)
        return {each: wound for each, wound in found.items() if not (each.period or each.locates)}

    def _find_gauges(self, fighting: list[ir.Node]) -> list[tuple[ir.Expression, ir.Local, float]]:
        """The numbers that fighting asks of one piece, and moving does not, each with its mean."""
        graph, lists = (
            self._graph,
            [each.definition.choices for each in self._marches if each.search],
        )
        of_moving, read = graph.reached(lists), set(graph.footprint(lists).reads)
        asked: dict[Routine | Field, ir.Call | ir.FieldOf] = {}
        numbers_read = [
            each
            for each in fighting
            if isinstance(each, ir.Call | ir.FieldOf) and types.is_numeric(types.present(each.type))
        ]
        for node in (each for each in numbers_read if isinstance(each, ir.Call)):
            is_of_a_piece = [is_on_the_map(it) for _, it in node.routine.parameters] == [True]
            if (is_of_a_piece or self._subject_of(node)) and node.routine not in of_moving:
                asked.setdefault(node.routine, node)
        read.update(field for each in asked for field in graph.footprint(each).reads)
        ranked = (it for it in fighting if isinstance(it, ir.Comparison) and it.operator in "<=>=")
        numbers_read += [
            it.left
            for it in ranked
            if isinstance(it.left, ir.FieldOf) and isinstance(it.left.type, types.Enum)
        ]
        for part in (each for each in numbers_read if isinstance(each, ir.FieldOf)):
            if part.field not in read and not part.field.changing:
                asked.setdefault(part.field, part)
        found = []
        for subject, site in asked.items():
            kind = subject.owner if isinstance(subject, Field) else subject.parameters[0][1]
            gauge: ir.Expression = site
            if not (local := self._subject_of(site)) and kind and is_on_the_map(kind):
                local = ir.Local("piece", types.present(kind))
                piece = ir.Read(site.span, local.type, local)
                gauge = (
                    ir.FieldOf(site.span, subject.type, piece, subject)
                    if isinstance(subject, Field)
                    else ir.Call(site.span, site.type, subject, [piece])
                )
            if local:
                gauged = (_gauged(self._placed(each), gauge, local, each) for each in self.pieces)
                numbers = [each for each in gauged if each is not None]
                if numbers and min(numbers) >= 0 < max(numbers):
                    found.append((gauge, local, fsum(numbers) / len(numbers)))
        return found

    def _subject_of(self, site: ir.Call | ir.FieldOf) -> ir.Local | None:
        """The piece, where a call is given only its traits, as in `dice(u.arm, u.face)`."""
        given = site.arguments if isinstance(site, ir.Call) else []
        free = ir.free_locals(list(ir.walk(given)))
        are_fields = all(isinstance(each, ir.FieldOf) and not each.field.locates for each in given)
        # What depends on the side alone is more often a direction than a strength.
        if len(free) == 1 and are_fields and any(each.type is not self._players for each in given):
            return next((each for each in free if is_on_the_map(each.type)), None)
        return None


def _gauged(machine: Trial, gauge: ir.Expression, local: ir.Local, piece: Piece) -> float | None:
    with suppress(HexlexError):
        if str(local.type) in piece.kinds:
            number = machine.evaluate(gauge, {local: piece})
            if isinstance(number, Member):  # A rank, where the rules put ranks in order.
                return number.index + 1
            return None if number is None else as_float(number)
    return None
