"""What the rules' text shows that a piece can never become. In doubt, it can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hexlex.checker import ir, types
from hexlex.checker.types import Field
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode
from hexlex.runtime.state import State


class Possibilities:
    """`fresh` has each piece as it comes out of the box."""

    def __init__(self, position: Position, fresh: State) -> None:
        self._position, self._fresh = position, fresh
        rules = position.program.active_rules
        self._dependencies = rules.dependencies
        self._assigned: dict[Field, list[ir.Expression]] = defaultdict(list)
        for routine in rules.rulebook.routines.values():
            for node in self._dependencies.nodes(routine):
                if isinstance(node, ir.Change):
                    self._assigned[node.target.field].append(node.value)
        self._invariants = [each.condition for each in rules.in_force(rules.rulebook.invariants)]

    def among(self, pieces: list[Piece], trial: Mapping[Field, Value]) -> list[Piece]:
        """Those that may come to have these values."""
        pieces = [it for it in pieces if all(self._may_get(it, *each) for each in trial.items())]
        state = self._fresh.copy()
        for field, value in trial.items():
            for piece in pieces:
                state.write(field, piece, value)
        for invariant in self._invariants:
            breaking = self._breaking(invariant, trial, state)
            pieces = [each for each in pieces if each not in breaking]
        return pieces

    def _may_get(self, piece: Piece, field: Field, value: Value) -> bool:
        if field not in self._position.world.kind_of[piece].fields.values():
            return False
        type_, assigned = types.present(field.type), self._assigned[field]
        starts = [each.read(field, piece) for each in (self._fresh, self._position.state)]
        if isinstance(type_, types.Int) and type_.highest is None:
            with suppress(TypeError):  # Either may be `none`.
                return bool(0 < value <= max(starts) or not max(starts))  # It is taken to fall.
        named = [each.value for each in assigned if isinstance(each, ir.Constant)]
        # A field that no rule sets is one whose rules are still to be written.
        is_settled = isinstance(type_, types.Enum) and 0 < len(named) == len(assigned)
        return value in starts + named or not is_settled

    def _breaking(
        self, invariant: ir.Expression | None, trial: Mapping[Field, Value], state: State
    ) -> list[Piece]:
        """Only an invariant of each piece by itself counts, and only if it reads no other state."""
        match invariant:
            case ir.Builtin(name="all", arguments=[ir.Comprehension() as each]):
                loop, *filters = each.clauses
            case _:
                return []
        assert isinstance(loop, ir.Loop)
        tested = self._dependencies.footprint([filters, each.item])
        is_local = isinstance(loop.source, ir.Members) and ir.Loop not in tested.uses
        if not (is_local and tested.state_read and tested.state_read <= trial.keys()):
            return []
        fails = ir.Unary(each.span, types.BOOL, "not", each.item)
        piece = ir.Read(each.span, loop.local.type, loop.local)
        failing = ir.Comprehension(each.span, loop.source.type, [loop, *filters, fails], piece)
        with suppress(HexlexError):
            return list(replace(self._position, state=state).machine(Mode.PLAIN).evaluate(failing))
        return []
