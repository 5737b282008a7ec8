"""The outcomes of a roll that the rules can tell apart, each with faces that give it.

A pool has far too many outcomes to try one by one. But if all that the rules do with it is to add
up or count something die by die, then two rolls with the same totals are alike. The totals are
found by convolution, and the machine is given one real roll for each.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from hexlex.analysis.odds.counting import (
    Outcomes,
    Share,
    convolved,
    multisets,
    sequences,
    sums_of,
)
from hexlex.analysis.odds.work import Work
from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine
from hexlex.compiler.writer import local_name
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Roll

_STEPS_A_SHARE = 15


@dataclass(frozen=True)
class Totals:
    """The sums and counts over a pool, rewritten to read it directly, and what else they read."""

    folds: list[ir.Expression]
    others: list[ir.Local]


class Dice:
    def __init__(self, active_rules: ActiveRules, most: int, work: Work) -> None:
        self._active_rules = active_rules
        self._bounds = most, work
        self._work = work
        self._totals: dict[ir.Roll, Totals | None] = {}
        self._outcomes: dict[Hashable, Outcomes] = {}

    def outcomes(self, roll: Roll, machine: Machine) -> Outcomes:
        count, faces, statement = roll.count, roll.faces, roll.site.subject
        if roll.reading in ("sum", "digits", "face"):
            counting = sums_of if roll.reading == "sum" else sequences
            return self._once(roll, lambda: counting(count, faces, *self._bounds))
        if statement not in self._totals:
            self._totals[statement] = Folds(self._active_rules).of(statement, statement.into)
        totals, live = self._totals[statement], machine.live_locals()
        if totals is None or any(local_name(each) not in live for each in totals.others):
            return self._once(roll, lambda: multisets(count, faces, *self._bounds))
        known = {each: live[local_name(each)] for each in totals.others}

        def work_out() -> Outcomes:
            self._work.spend(len(faces) * _STEPS_A_SHARE)
            shares = [
                share_of(machine, totals.folds, {statement.into: (face,), **known})
                for face in faces
            ]
            return convolved(count, faces, shares, *self._bounds)

        return self._once((statement, roll, *known.values()), work_out)

    def _once(self, key: Hashable, work_out: Callable[[], Outcomes]) -> Outcomes:
        if key not in self._outcomes:
            self._outcomes[key] = work_out()
        return self._outcomes[key]


def share_of(
    machine: Machine, folds: list[ir.Expression], known: dict[ir.Local, Value]
) -> Share | None:
    scratch = machine.copy(Mode.CITED)
    scratch.context.forget()
    try:
        return Share(tuple(scratch.evaluate(fold, known) for fold in folds), scratch.context.cited)
    except HexlexError:
        return None


class Folds:
    """Finds each `sum` and `count` over a pool, provided that nothing else looks at the pool.

    A hand of cards is a pool too. The `harmless` readings of it do not count as looks.
    """

    def __init__(self, active_rules: ActiveRules, harmless: Iterable[ir.Node] = ()) -> None:
        self._harmless = set(harmless)
        self._active_rules = active_rules
        self._folds: list[ir.Expression] = []
        self._others: dict[ir.Local, None] = {}
        self._followed: set[ir.Local] = set()

    def of(self, statement: ir.Pause, pool: ir.Local) -> Totals | None:
        self._pool = pool
        for passage in self._active_rules.rulebook.passages():
            nodes = list(ir.walk(passage.code()))
            if statement in nodes:
                changing = {node.local for node in nodes if isinstance(node, ir.Let) and node.again}
                sound = self._follow(pool, nodes) and not changing & {pool, *self._others}
                return Totals(self._folds, list(self._others)) if sound else None
        return None

    def _follow(self, pool: ir.Local, nodes: list[ir.Node]) -> bool:
        if pool in self._followed:
            return True
        self._followed.add(pool)
        understood = self._harmless.copy()
        for node in nodes:
            if isinstance(node, ir.Note):  # A note that calls no rule has no bearing on the odds.
                inside = list(ir.walk(node))
                if not any(isinstance(each, ir.Call) for each in inside):
                    understood.update(inside)
            elif isinstance(node, ir.Builtin) and node.name in ("sum", "count"):
                understood.update(self._fold(node, pool))
            elif isinstance(node, ir.Call):
                for index, argument in enumerate(node.arguments):
                    if (read := _read_of(pool, argument)) and self._passed(node.routine, index):
                        understood.add(read)
        return all(
            node in understood for node in nodes if isinstance(node, ir.Read) and node.local is pool
        )

    def _passed(self, rule: Routine, index: int) -> bool:
        passages = self._active_rules.passages(rule)
        return all(
            self._follow(each.parameters[index], list(ir.walk(each.code()))) for each in passages
        )

    def _fold(self, node: ir.Builtin, pool: ir.Local) -> Iterator[ir.Node]:
        items, own = node.arguments[0], ir.Read(node.span, self._pool.type, self._pool)
        if read := _read_of(pool, items):
            self._folds.append(ir.Builtin(node.span, node.type, node.name, [own]))
            yield read
        elif (
            isinstance(items, ir.Comprehension)
            and isinstance(loop := items.clauses[0], ir.Loop)
            and (read := _read_of(pool, loop.source))
        ):
            inside = [items.clauses[1:], items.item]
            others = ir.free_locals(list(ir.walk(inside))) - {loop.local}
            steady = not self._active_rules.dependencies.footprint(inside).state_read
            if steady and pool not in others and (pool is self._pool or not others):
                clauses = [ir.Loop(loop.span, loop.local, own), *items.clauses[1:]]
                rewritten = ir.Comprehension(items.span, items.type, clauses, items.item)
                self._folds.append(ir.Builtin(node.span, node.type, node.name, [rewritten]))
                self._others.update(dict.fromkeys(sorted(others, key=lambda each: each.serial)))
                yield read


def _read_of(local: ir.Local, expression: ir.Expression) -> ir.Read | None:
    return expression if isinstance(expression, ir.Read) and expression.local is local else None
