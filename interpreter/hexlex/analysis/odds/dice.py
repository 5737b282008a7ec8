"""The outcomes of a roll that the rules can tell apart, each with faces that give it.

A pool has far too many outcomes to try one by one. But if all that the rules do with it is to add
up or count something die by die, then two rolls with the same totals are alike. The totals are
found by convolution, and the machine is given one real roll for each.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import reduce
from itertools import combinations_with_replacement, groupby
from math import comb, factorial, prod
from operator import add, or_

from hexlex.analysis import dependence
from hexlex.checker import ir, types
from hexlex.checker.edition import Edition
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Value
from hexlex.runtime.compiler.writer import local_name
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Roll

Faces = tuple[int, ...]
Outcomes = list[tuple[Faces, int]]  # Each with the number of ways to roll it.
# What one die adds to each total, and the bits that it cites; None if it stops the rules.
Share = tuple[tuple[Number, ...], int] | None


_LARGEST_POLYNOMIAL = 2_000_000


class TooManyOutcomesError(Exception):
    pass


def _convolved(count: int, shares: list[Share], most: int) -> Outcomes:
    classes: dict[Hashable, tuple[Share, int, int]] = {}
    for face, share in enumerate(shares, 1):
        _, first, ways = classes.get(share or face, (share, face, 0))
        classes[share or face] = share, first, ways + 1
    if None not in shares and (packed := _as_polynomial(count, list(classes.values()))):
        return packed
    width = len(next((share[0] for share in shares if share), ()))
    # The faces that stop the rules are kept apart, since the order of the dice says which does.
    totals: dict[tuple[tuple[Number, ...], int, int], tuple[Faces, int]] = {
        ((0,) * width, 0, 0): ((), 1)
    }
    for _ in range(count):
        longer: dict[tuple[tuple[Number, ...], int, int], tuple[Faces, int]] = {}
        for (sums, cited, stopping), (faces, ways) in totals.items():
            for share, face, alike in classes.values():
                key = (
                    (tuple(map(add, sums, share[0])), cited | share[1], stopping)
                    if share
                    else (sums, cited, stopping | 1 << face)
                )
                found = longer.get(key)
                longer[key] = (
                    (found[0], found[1] + ways * alike) if found else ((*faces, face), ways * alike)
                )
            if len(longer) > most:
                raise TooManyOutcomesError
        totals = longer
    return list(totals.values())


def _as_polynomial(count: int, classes: list[tuple[Share, int, int]]) -> Outcomes | None:
    """With one whole total, the ways are the digits of a power of one large number."""
    shares = [share for share, _, _ in classes if share]
    if any(
        len(sums) != 1 or type(sums[0]) is not int or cited != shares[0][1]
        for sums, cited in shares
    ):
        return None
    least = min(int(sums[0]) for sums, _ in shares)
    gains = [
        (int(sums[0]) - least, face, ways)
        for (sums, _), (_, face, ways) in zip(shares, classes, strict=True)
    ]
    gains.sort(reverse=True)
    digit = (sum(ways for _, _, ways in gains) ** count).bit_length() // 8 + 1
    digits = gains[0][0] * count + 1
    if digits * max(digit, count) > _LARGEST_POLYNOMIAL:
        return None
    power: int = sum(ways << gain * digit * 8 for gain, _, ways in gains) ** count
    packed = power.to_bytes(digits * digit, "little")
    # Bit t of `possible[n]` says that n dice can total t.
    possible = [1]
    for _ in range(count):
        possible.append(reduce(or_, (possible[-1] << gain for gain, _, _ in gains)))
    outcomes = []
    for total in range(digits):
        if ways := int.from_bytes(packed[total * digit : (total + 1) * digit], "little"):
            outcomes.append((_faces_for(total, count, gains, possible), ways))
    return outcomes


def _faces_for(
    total: int, count: int, gains: list[tuple[int, int, int]], possible: list[int]
) -> Faces:
    """Takes as many of the best face as leave the rest possible, then of the next, and so on."""
    faces: Faces = ()
    while count:
        for gain, face, _ in gains:
            times = min(total // gain, count) if gain else count * (not total)
            while times and not possible[count - times] >> total - times * gain & 1:
                times -= 1
            faces, total, count = faces + (face,) * times, total - times * gain, count - times
    return faces


def _multisets(count: int, sides: int, most: int) -> Outcomes:
    if comb(count + sides - 1, count) > most:
        raise TooManyOutcomesError
    orders = factorial(count)
    return [
        (faces, orders // prod(factorial(len(list(same))) for _, same in groupby(faces)))
        for faces in combinations_with_replacement(range(sides, 0, -1), count)
    ]


class Dice:
    def __init__(self, edition: Edition, most: int) -> None:
        self._edition = edition
        self._most = most
        self._folds: dict[ir.Roll, tuple[list[ir.Expression], list[ir.Local]] | None] = {}
        self._outcomes: dict[Hashable, Outcomes] = {}

    def outcomes(self, roll: Roll, machine: Machine) -> Outcomes:
        count, sides, statement = roll.count, roll.sides, roll.site.subject
        if not roll.pool:
            if count * count * sides * sides > self._most * 100:
                raise TooManyOutcomesError
            return self._once(
                (count, sides),
                lambda: _convolved(
                    count, [((face,), 0) for face in range(1, sides + 1)], self._most
                ),
            )
        if statement not in self._folds:
            self._folds[statement] = _Folds(self._edition).of(statement)
        folds, live = self._folds[statement], machine.live_locals()
        if folds is None or any(local_name(each) not in live for each in folds[1]):
            return self._once((count, sides, "pool"), lambda: _multisets(count, sides, self._most))
        known = {each: live[local_name(each)] for each in folds[1]}

        def work_out() -> Outcomes:
            shares = [
                _share(machine, folds[0], {statement.into: (face,), **known})
                for face in range(1, sides + 1)
            ]
            return _convolved(count, shares, self._most)

        return self._once((statement, count, *known.values()), work_out)

    def _once(self, key: Hashable, work_out: Callable[[], Outcomes]) -> Outcomes:
        if key not in self._outcomes:
            self._outcomes[key] = work_out()
        return self._outcomes[key]


def _share(machine: Machine, folds: list[ir.Expression], known: dict[ir.Local, Value]) -> Share:
    scratch = machine.copy(Mode.CITED)
    scratch.context.forget()
    try:
        return tuple(scratch.evaluate(fold, known) for fold in folds), scratch.context.cited
    except HexlexError:
        return None


class _Folds:
    """Finds each `sum` and `count` over a pool, provided that nothing else looks at the pool."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._folds: list[ir.Expression] = []
        self._others: dict[ir.Local, None] = {}
        self._followed: set[ir.Local] = set()

    def of(self, roll: ir.Roll) -> tuple[list[ir.Expression], list[ir.Local]] | None:
        """The folds, rewritten to read the pool itself, and the other locals that they read."""
        self._pool = roll.into
        for passage in self._edition.rulebook.passages():
            nodes = list(ir.walk(passage.code()))
            if roll in nodes:
                changing = {node.local for node in nodes if isinstance(node, ir.Let) and node.again}
                sound = self._follow(roll.into, nodes) and not changing & {roll.into, *self._others}
                return (self._folds, list(self._others)) if sound else None
        return None

    def _follow(self, pool: ir.Local, nodes: list[ir.Node]) -> bool:
        if pool in self._followed:
            return True
        self._followed.add(pool)
        understood: set[ir.Node] = set()
        for node in nodes:
            if isinstance(node, ir.Note):  # A note has no bearing on the odds.
                understood.update(
                    each
                    for each in ir.walk(node)
                    if not any(isinstance(n, ir.Call) for n in ir.walk(node))
                )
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
        passages = dependence.passages_of(rule)
        return all(
            self._follow(each.parameters[index], list(ir.walk(each.code()))) for each in passages
        )

    def _fold(self, node: ir.Builtin, pool: ir.Local) -> Iterator[ir.Node]:
        items, own = node.arguments[0], ir.Read(node.span, types.List(types.INT), self._pool)
        if read := _read_of(pool, items):
            self._folds.append(ir.Builtin(node.span, node.type, node.name, [own]))
            yield read
        elif (
            isinstance(items, ir.Comprehension)
            and isinstance(loop := items.clauses[0], ir.Loop)
            and (read := _read_of(pool, loop.source))
        ):
            inside = list(ir.walk([items.clauses[1:], items.item]))
            others = ir.free_locals(inside) - {loop.local}
            steady = not any(map(dependence.reads_state, dependence.nodes_behind(inside)))
            if steady and pool not in others and (pool is self._pool or not others):
                clauses = [ir.Loop(loop.span, loop.local, own), *items.clauses[1:]]
                self._folds.append(
                    ir.Builtin(
                        node.span,
                        node.type,
                        node.name,
                        [ir.Comprehension(items.span, items.type, clauses, items.item)],
                    )
                )
                self._others.update(dict.fromkeys(sorted(others, key=lambda each: each.serial)))
                yield read


def _read_of(local: ir.Local, expression: ir.Expression) -> ir.Read | None:
    return expression if isinstance(expression, ir.Read) and expression.local is local else None
