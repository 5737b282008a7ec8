"""How far from a piece a condition about it looks."""

from __future__ import annotations

from enum import Enum, auto

from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine
from hexlex.checker.types import Field

_DEEPEST_CALL = 20


class _Role(Enum):
    PIECE = auto()  # The piece, or one in its stack.
    PLACE = auto()  # Where it stands.


def far_reads(code: object, piece: ir.Local, graph: Dependencies) -> frozenset[Field]:
    """The state that code may read besides the fields of a piece and of those stacked with it."""
    return _Reads(graph).of(code, {piece: _Role.PIECE}, 0)


class _Reads:
    def __init__(self, graph: Dependencies) -> None:
        self._graph = graph
        self._of_calls: dict[tuple[Routine, tuple[_Role | None, ...]], frozenset[Field]] = {}

    def of(self, code: object, roles: dict[ir.Local, _Role | None], depth: int) -> frozenset[Field]:
        far: set[Field] = set()
        for node in ir.walk(code):
            match node:
                case ir.Loop(source=ir.At(where=where)) if _role(where, roles) is _Role.PLACE:
                    roles[node.local] = _Role.PIECE
                case ir.At() if _role(node.where, roles) is not _Role.PLACE:
                    far |= self._graph.own_footprint(node).state_read
                case ir.FieldOf() if node.field.changing:
                    far |= set() if _role(node.owner, roles) is _Role.PIECE else {node.field}
                case ir.Variable():
                    far.add(node.field)
                case ir.Supposing():  # The piece may stand elsewhere, in another stack.
                    far |= self._graph.footprint(node).state_read
                case ir.Call():
                    given = tuple(_role(each, roles) for each in node.arguments)
                    far |= self._of_call(node.routine, given, depth)
        return frozenset(far)

    def _of_call(
        self, rule: Routine, given: tuple[_Role | None, ...], depth: int
    ) -> frozenset[Field]:
        if not any(given) or depth > _DEEPEST_CALL or self._graph.recurses(rule):
            return self._graph.footprint(rule).state_read
        if (rule, given) not in self._of_calls:
            found = (
                self.of(each.code(), dict(zip(each.parameters, given, strict=True)), depth + 1)
                for each in self._graph.passages(rule)
            )
            self._of_calls[rule, given] = frozenset().union(*found)
        return self._of_calls[rule, given]


def _role(node: ir.Expression, roles: dict[ir.Local, _Role | None]) -> _Role | None:
    match node:
        case ir.Guard():
            return _role(node.value, roles)
        case ir.Read():
            return roles.get(node.local)
        case ir.FieldOf() if node.field.locates and node.field.changing:
            return _Role.PLACE if _role(node.owner, roles) is _Role.PIECE else None
    return None
