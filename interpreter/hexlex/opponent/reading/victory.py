"""How near each player is to winning, read from the conditions behind every `victory`.

A condition that is only true or false cannot guide a player. So each is taken apart: `a > b` counts
as `a - b`, `all` and `any` as the number of items that hold, and `and` and `or` as the mean of
their parts. The machine works out each part. One that needs a local which only a run could give is
left out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import fsum
from typing import TypeGuard

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Passage, Routine, Trigger
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.opponent.reading.forces import as_float
from hexlex.opponent.reading.marches import is_on_the_map
from hexlex.runtime.machine import Machine

Getter = Callable[[Machine], Value]
Locals = dict[ir.Local, Getter]
_DEEPEST, _MOST_CLAIMS, _MOST_KEPT = 6, 60, 500
_RARE = 1 / 4  # A test that holds of a larger share of the pieces singles none out.
_BESIDE_THE_WEAKEST = 1 / 4  # A win needs every test on its way, so the weakest counts most.
_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}


@dataclass(frozen=True)
class _Test:
    """A condition, with how true it is."""

    holds: Getter
    degree: Getter

    def negated(self) -> _Test:
        return _Test(lambda m: not self.holds(m), lambda m: -self.degree(m))


@dataclass(frozen=True)
class _Path:
    """The way to a point in the code. It is not `whole` if a test on it was left out."""

    known: Locals
    tests: tuple[_Test, ...] = ()
    whole: bool = True
    depth: int = 0


class Margin:
    """A player's standing, as *points* of no fixed size, and a *verdict* from -1 to 1.

    The verdict says who would win if the game ended now.
    """

    def __init__(self, rules: ActiveRules, play: Routine, players: types.Enum) -> None:
        self._rules, self._players = rules, players
        self._claims: list[tuple[Getter, _Path]] = []
        self._code: dict[ir.Expression, None] = {}
        self._marks: list[tuple[ir.Expression, ir.Local]] = []  # Tests of one piece's fixed fields.
        self._enter(play, [], _Path({}))
        fields = rules.dependencies.footprint([*self._code]).state_read
        #: The columns of the state that it depends on.
        self.columns = sorted(each.number for each in fields)
        self._known: dict[object, tuple[float, float]] = {}

    def of(self, player: Value, machine: Machine) -> tuple[float, float]:
        columns = machine.state.columns
        key = (player, *[_frozen(columns[each]) for each in self.columns])
        if key not in self._known:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            self._known[key] = self._worked_out(player, machine)
        return self._known[key]

    def _worked_out(self, player: Value, machine: Machine) -> tuple[float, float]:
        points = verdict = 0.0
        for winner, path in self._claims:
            with suppress(HexlexError):
                won = winner(machine)
                is_ours = won is player or (isinstance(won, tuple) and player in won)
                sign = 0 if won is None else 1 if is_ours else -1
                degrees = sorted(each.degree(machine) for each in path.tests)
                points += sign * (fsum(degrees[:1]) + _BESIDE_THE_WEAKEST * fsum(degrees[1:]))
                verdict += sign * (path.whole and all(each.holds(machine) for each in path.tests))
        return points, max(-1.0, min(verdict, 1.0))

    def nearness(self, condition: ir.Expression, player: Value, machine: Machine) -> float:
        """How near some other condition is to holding, with `player` for any player it names."""
        free = ir.free_locals(list(ir.walk(condition)))
        known = {each: _always(player) for each in free if each.type is self._players}
        degree = self._degree(condition, _Path(known))
        return as_float(degree(machine)) if degree else 0

    def prizes(self, machine: Machine) -> list[Piece]:
        """The few pieces that a condition behind a `victory` singles out, as it might a king."""
        pieces, found = machine.context.world.pieces.values(), list[Piece]()
        for test, local in self._marks:
            with suppress(HexlexError):
                alike = [each for each in pieces if str(types.present(local.type)) in each.kinds]
                marked = [each for each in alike if machine.evaluate(test, {local: each})]
                found += marked * (len(marked) <= len(alike) * _RARE)
        return found

    # ---- From `play` to each `victory`

    def _enter(self, routine: Routine, arguments: Sequence[Getter | None], path: _Path) -> None:
        if path.depth > _DEEPEST or len(self._claims) > _MOST_CLAIMS:
            return
        for passage in self._rules.dependencies.passages(routine):
            inner = _inside(passage, arguments, path)
            if isinstance(passage, Trigger) and passage.when:
                inner, _ = self._forked(passage.when, inner)
            self._follow(getattr(passage, "body", []), inner, is_rule=False)

    def _follow(self, body: list[ir.Statement], path: _Path, *, is_rule: bool) -> None:
        graph = self._rules.dependencies
        changed = {each.local for each in ir.walk(body) if isinstance(each, ir.Let) and each.again}
        for each in body:
            if isinstance(each, ir.Let):
                if each.local not in changed and (value := self._getter(each.value, path.known)):
                    path = replace(path, known=path.known | {each.local: value})
            elif not is_rule and ir.Victory not in graph.footprint(each).uses:
                continue
            elif isinstance(each, ir.Victory):
                self._claim(each.player, path)
            elif isinstance(each, ir.Return) and each.value and is_rule:
                self._claim(each.value, path)
            elif isinstance(each, ir.If):
                path = self._follow_branches(each, path, is_rule=is_rule)
            elif isinstance(each, ir.For | ir.Together):
                for known in self._turns_of(each.loop.local):
                    self._follow(
                        each.body, replace(path, known=path.known | known), is_rule=is_rule
                    )
            elif isinstance(each, ir.Do):
                given = [self._getter(one, path.known) for one in each.arguments]
                self._enter(each.routine, given, path)
            else:
                self._follow(getattr(each, "body", []), path, is_rule=is_rule)
                for occasion in graph.calls(replace(each, body=[]) if _has_body(each) else each):
                    if not occasion.is_pure:
                        self._enter(occasion, [], path)

    def _follow_branches(self, choice: ir.If, path: _Path, *, is_rule: bool) -> _Path:
        """Gives the path that goes on. In a rule, that is past the branches that return."""
        rest = path
        for branch in choice.branches:
            taken, rest = self._forked(branch.condition, rest)
            self._follow(branch.body, taken, is_rule=is_rule)
        self._follow(choice.otherwise, rest, is_rule=is_rule)
        ends = (each.body[-1:] for each in choice.branches)
        leaves = all(end and isinstance(end[0], ir.Return | ir.Victory) for end in ends)
        return rest if leaves else path

    def _turns_of(self, local: ir.Local) -> Iterator[Locals]:
        """A loop over the players is followed for each of them."""
        if local.type is self._players:
            yield from ({local: _always(each)} for each in self._players.members.values())
        else:
            yield {}

    def _claim(self, winner: ir.Expression, path: _Path) -> None:
        rule = winner.routine if isinstance(winner, ir.Call) else None
        definition = rule and self._rules.definition(rule)
        if isinstance(winner, ir.Guard):
            self._claim(winner.value, path)
        elif isinstance(winner, ir.Conditional):
            then, otherwise = self._forked(winner.condition, path)
            self._claim(winner.then, then)
            self._claim(winner.otherwise, otherwise)
        elif rule and definition and not definition.table and path.depth <= _DEEPEST:
            assert isinstance(winner, ir.Call)
            given = [self._getter(each, path.known) for each in winner.arguments]
            for line in self._rules.amendments(rule):
                if line.verb == "override" and line.value:
                    # An exception says who wins, but coming near to it is no gain.
                    inner = _inside(line, given, path)
                    holds = self._getter(line.when, inner.known) if line.when else _always(True)
                    if holds:
                        test = _Test(holds, _always(0))
                        self._claim(line.value, replace(inner, tests=(*inner.tests, test)))
            inner = _inside(definition, given, path)
            if definition.value:
                self._claim(definition.value, inner)
            self._follow(definition.body, inner, is_rule=True)
        elif self._claim_filtered(winner, path):
            pass
        elif getter := self._getter(winner, path.known):
            self._claims += [(getter, path)] * (getattr(winner, "name", "") != "unknown")
            self._claim_rankings(winner, path)

    def _claim_filtered(self, winner: ir.Expression, path: _Path) -> bool:
        """Whether it is `{s for s in Side if COND}`, or the `first` of that."""
        match winner:
            case ir.Builtin(name="first", arguments=[listed]):
                return self._claim_filtered(listed, path)
            case ir.Comprehension(
                clauses=[ir.Loop(local=local), ir.Expression() as test], item=ir.Read() as item
            ) if local.type is self._players:
                for known in self._turns_of(local):
                    inner = replace(path, known=path.known | known)
                    self._claim(item, self._forked(test, inner)[0])
                return True
        return False

    def _claim_rankings(self, winner: ir.Expression, path: _Path) -> None:
        """In `most(Side, by=score(_))`, each player's score counts for that player."""
        for node in ir.walk(winner):
            if isinstance(node, ir.Builtin) and node.name in ("most", "least") and node.by:
                for known in self._turns_of(local := node.by.parameters[0]):
                    score = known and self._getter(node.by.body, path.known | known)
                    if score and types.is_numeric(node.by.body.type):
                        test = _Test(_always(False), _as_degree(score))
                        test = test if node.name == "most" else test.negated()
                        self._claims.append((known[local], _Path({}, (test,), whole=False)))

    # ---- Conditions

    def _forked(self, condition: ir.Expression, path: _Path) -> tuple[_Path, _Path]:
        """The paths on which it holds, and on which it does not."""
        holds = self._getter(condition, path.known)
        for part in () if holds else ir.conjuncts(condition):
            free = ir.free_locals(list(ir.walk(part)))
            if len(free) == 1 and not self._rules.dependencies.footprint(part).state_read:
                self._marks += [(part, each) for each in free if is_on_the_map(each.type)]
        degree = self._degree(condition, path) or _always(0)
        test = _Test(holds or _always(False), degree)
        path = replace(path, whole=path.whole and bool(holds))
        return (
            replace(path, tests=(*path.tests, test)),
            replace(path, tests=(*path.tests, test.negated())),
        )

    def _degree(self, condition: ir.Expression, path: _Path) -> Getter | None:
        """A number that is greater, the nearer the condition is to holding."""
        if isinstance(condition, ir.Unary):
            inner = self._degree(condition.operand, path)
            return inner and (lambda m: -inner(m))
        if isinstance(condition, ir.Logic):
            parts = list(filter(None, (self._degree(each, path) for each in condition.operands)))
            return (lambda m: fsum([each(m) for each in parts]) / len(parts)) if parts else None
        if isinstance(condition, ir.Comparison) and (
            gap := self._difference(condition, path.known)
        ):
            return gap
        match condition:
            case ir.Builtin(name="any" | "all", arguments=[listed]):
                items = self._getter(listed, path.known)
                return items and (lambda m: sum(items(m)))
        if isinstance(condition, ir.Call) and path.depth <= _DEEPEST:
            definition = self._rules.definition(condition.routine)
            if definition and definition.value and not self._rules.amendments(condition.routine):
                given = [self._getter(each, path.known) for each in condition.arguments]
                return self._degree(definition.value, _inside(definition, given, path))
        holds = self._getter(condition, path.known)
        return holds and _as_degree(holds)

    def _difference(self, comparison: ir.Comparison, known: Locals) -> Getter | None:
        left, right = self._getter(comparison.left, known), self._getter(comparison.right, known)
        if not (left and right and types.is_numeric(comparison.left.type)):
            return None
        if sign := _SIGNS.get(comparison.operator):
            return lambda m: sign * (as_float(left(m)) - as_float(right(m)))
        away = {"==": -1, "!=": 1}.get(comparison.operator)
        if away and isinstance(comparison.right, ir.Constant):
            return lambda m: away * abs(as_float(left(m)) - as_float(right(m)))
        return None

    def _getter(self, expression: ir.Expression, known: Locals) -> Getter | None:
        free = sorted(ir.free_locals(list(ir.walk(expression))), key=lambda each: each.serial)
        if not all(each in known for each in free):
            return None
        self._code[expression] = None
        return lambda m: m.evaluate(expression, {each: known[each](m) for each in free})


def _frozen(column: list[Value] | dict[Value, Value]) -> object:
    return frozenset(column.items()) if isinstance(column, dict) else tuple(column)


def _has_body(statement: ir.Statement) -> TypeGuard[ir.During | ir.While | ir.Cited]:
    return isinstance(statement, ir.During | ir.While | ir.Cited)


def _inside(passage: Passage, arguments: Sequence[Getter | None], path: _Path) -> _Path:
    pairs = zip(passage.parameters, arguments, strict=False)
    return replace(path, known={local: each for local, each in pairs if each}, depth=path.depth + 1)


def _always(value: Value) -> Getter:
    return lambda _: value


def _as_degree(getter: Getter) -> Getter:
    return lambda m: as_float(getter(m))
