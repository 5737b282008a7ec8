"""Compiling `reach` as loops with the rules of a step written out, where no way is wanted.

A call for each step would be much of a search's time. The loops ask the rules just what
`board.search` would, and in the same order, so that every mode meets the same errors.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler.operators import against_a_whole
from hexlex.compiler.templates import literal, name, py, py_statements
from hexlex.compiler.writer import Writer
from hexlex.core.values import by_index

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_FEW_PLACES = 2
_MOST_SAMPLED = 8
_BEGIN_PRICED = """
listed, scale = prices.known, prices.scale
best = dict.fromkeys(starts, 0)
known, origin, heap, waiting = best.get, best.copy(), [0], {0: [*best]}
"""
# A new denominator changes the scale of the costs, and the search starts again.
_LEAVE_PRICED = """
if spent > best[_0]: continue
if _0 not in listed:
    searches.price_steps(c, _1, prices, _0, _2)
    if prices.scale != scale: return _3
least, onward = listed[_0]
if spent + least >= beyond: continue
"""
_ENTER_PRICED = """
if failure: searches.unpriced(_1, failure)
best[_0] = total
if total in waiting: waiting[total].append(_0)
else: waiting[total] = [_0]; _2(heap, total)
"""


@dataclass
class Exits:
    """The loop over the steps out of one place. A long test of that place alone is made once."""

    function: ast.FunctionDef | None
    before: list[ast.stmt]  # What is done before the loop.
    steady: set[str]  # The names that have one value all through it.

    def is_steady(self, writer: Writer, node: ir.Expression) -> bool:
        read = ir.free_locals(list(ir.walk(node)))
        return writer.function is self.function and self.steady >= {*map(writer.local, read)}

    def once(self, compiler: ExpressionCompiler, node: ir.Expression) -> ast.expr | None:
        """The verdict of such a test, which waits until it is first needed."""
        writer = compiler.writer
        if not (
            node.type is types.BOOL and self.is_steady(writer, node) and writer.plans.may_loop(node)
        ):
            return None
        self.before += py_statements("_0 = None", verdict := writer.temporary())
        compiler.exits = None
        with writer.under("if _0 is None", verdict):
            writer.emit("_0 = _1", verdict, compiler.value(node))
        compiler.exits = self
        return name(verdict)


class SearchLoops:
    """`steps` is what it costs the budget to leave one place."""

    def __init__(self, compiler: ExpressionCompiler, node: ir.Search, steps: int) -> None:
        self._compiler = compiler
        self._writer = writer = compiler.writer
        self._node = node
        self._steps = steps
        self._here, self._there = writer.temporary(), writer.temporary()
        read = ir.free_locals(list(ir.walk([node.allow, node.cost, node.stop])))
        self._known = sorted({writer.local(each) for each in read})
        self._name = f"{writer.prefix}_reach_{writer.temporary()}"

    def flood(self, starts: ast.expr, within: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
        """A function for steps that all cost 1, and its arguments after the context."""
        writer, node, here, there = self._writer, self._node, self._here, self._there
        order = writer.share(by_index)
        with self._function(["ring", "within"]):
            writer.emit("found = {*ring}; total = 1")
            if isinstance(node.start.type, types.List):
                writer.charge_for_each(name("ring"), 1, node.span)
                writer.emit("ring = [*found]; ring.sort(key=_0)", order)
            with writer.under("while ring and total <= within" if node.within else "while ring"):
                writer.charge_for_each(name("ring"), self._steps, node.span)
                # One place's neighbours are in order.
                writer.emit("if total > 1 and len(places) > 1: ring.sort(key=_0)", order)
                writer.emit("places, ring = ring, []")
                with writer.under("for _0 in places", here):
                    if node.stop:
                        with writer.under("if total > 1"):
                            writer.emit("if _0: continue", self._compiler.of_step(node.stop, here))
                    with (
                        self._exits("for _0 in _1.neighbours", there, here) as exits,
                        writer.under("if _0 not in found", there),
                    ):
                        template = "if _0: found.add(_1); ring.append(_1)"
                        writer.emit(template, self._allows(exits), there)
                writer.emit("total += 1")
            writer.emit("ring = [*found]; ring.sort(key=_0); return tuple(ring)", order)
        return name(self._name), [starts, within, *map(name, self._known)]

    def cheapest_first(
        self, search: ast.expr, starts: ast.expr, within: ast.expr, prices: ast.expr
    ) -> ast.expr:
        """A call of Dijkstra's search, on a price list that holds for every place."""
        writer, node, here, there = self._writer, self._node, self._here, self._there
        order, own = writer.share(by_index), ["starts", "within", "prices"]
        again = py("_0(c, _1)", self._name, own + self._known)
        with self._function(own):
            cost = self._compiler.step_function(node.cost)
            writer.emit(_BEGIN_PRICED)
            beyond = py("within * scale // 1 + 1") if node.within else writer.share(inf)
            writer.emit("beyond = _0", beyond)
            with writer.under("while heap"):
                template = "places = waiting.pop(spent := _0(heap)); places.sort(key=_1)"
                writer.emit(template, writer.share(heappop), order)
                writer.charge_for_each(name("places"), self._steps, node.span)
                with writer.under("for _0 in places", here):
                    writer.emit(_LEAVE_PRICED, here, search, cost, again)
                    if node.stop:
                        writer.emit("may_stop = spent or _0 not in origin", here)
                    with (
                        self._exits("for _0, cost, failure in onward", there) as exits,
                        writer.under("if (total := spent + cost) < known(_0, beyond)", there),
                    ):
                        if node.stop:
                            with writer.under("if may_stop"):
                                stops = self._compiler.of_step(node.stop, here)
                                writer.emit("if _0: break\nmay_stop = False", stops)
                        with writer.under("if _0", self._allows(exits)):
                            writer.emit(_ENTER_PRICED, there, search, writer.share(heappush))
            # A search inside `allow`, `cost` or `stop` may share the list, and have rescaled it.
            writer.emit("if prices.scale != scale: return _0", again)
            writer.emit("places = [*best]; places.sort(key=_0); return tuple(places)", order)
        return py("_0(c, _1, _2)", self._name, [starts, within, prices], self._known)

    def few_places(self, starts: ast.expr, within: ast.expr) -> ast.expr:
        """Some of what `reach` would give: the starts, and a few places next to the first of them.

        One that is empty is seldom ruled out, so it is enough.
        """
        writer, node, here, there = self._writer, self._node, self._here, self._there
        found, enough = writer.temporary(), writer.temporary()
        with ExitStack() as blocks:
            if isinstance(starts, ast.Tuple):
                writer.emit("_0 = _1", found, starts)
            else:
                writer.charge_for_each(starts, 1, node.span)
                writer.emit("_0 = (*dict.fromkeys(_1),)", found, starts)
                blocks.enter_context(writer.under("if _0", found))
            writer.charge(literal(self._steps), node.span)
            writer.emit("_0 = _1[0]; _2 = len(_1) + _3", here, found, enough, literal(_FEW_PLACES))
            heading = "for _0 in _1.neighbours[:_2]"
            blocks.enter_context(writer.under(heading, there, here, literal(_MOST_SAMPLED)))
            if not isinstance(starts, ast.Tuple):
                writer.emit("if _0 in _1: continue", there, starts)
            blocks.enter_context(writer.under("if _0", self._allows()))
            if node.within:
                blocks.enter_context(writer.under("if _0", self._is_within(node.within, within)))
            occupants = writer.column(len(writer.active_rules.rulebook.fields))
            template = "_0 = _0 + (_1,)\nif not _2[_1.index] or len(_0) == _3: break"
            writer.emit(template, found, there, occupants, enough)
        return name(found)

    @contextmanager
    def _function(self, parameters: list[str]) -> Iterator[None]:
        with self._writer.aside():
            self._writer.begin_function(self._name, parameters + self._known)
            yield

    @contextmanager
    def _exits(self, heading: str, *names: str) -> Iterator[Exits]:
        writer = self._writer
        exits = Exits(writer.function, [], {self._here, *self._known})
        with writer.under(heading, *names):
            yield exits
        writer.body[-1:-1] = exits.before

    def _allows(self, exits: Exits | None = None) -> ast.expr:
        compiler, allow = self._compiler, self._node.allow
        outer, compiler.exits = compiler.exits, exits
        verdict = compiler.of_step(allow, self._here, self._there) if allow else literal(True)
        compiler.exits = outer
        return verdict

    def _is_within(self, limit: ir.Expression, within: ast.expr) -> ast.expr:
        """Whether one step is."""
        if not self._node.cost:
            return py("1 <= _0", within)
        cost = self._compiler.of_step(self._node.cost, self._here, self._there)
        if isinstance(limit.type, types.Int):
            return against_a_whole(self._writer, cost, "<=", within)
        return py("_0 <= _1", cost, within)
