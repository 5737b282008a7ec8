"""Compiling the body of a procedure, an action or a trigger into blocks."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterator

from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.compiler import guesses, secrecy
from hexlex.compiler.blocks import OUTCOME, Blocks
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.offers import offered_acts
from hexlex.compiler.statements import StatementCompiler
from hexlex.compiler.supposing import key_of
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.together import compile_together, note_change
from hexlex.compiler.writer import Speedups, Writer, local_name
from hexlex.core.source import Span
from hexlex.runtime import requests
from hexlex.runtime.linkage import (
    CALL,
    OFFER,
    PICK,
    RETURN,
    ROLL,
    STEPS_A_CALL,
    SUBSET,
    VICTORY,
    entry_name,
)
from hexlex.runtime.sites import SiteKind

_RETURNED = "l0_returned"  # Named like a local, so that it outlives a pause.
_STEPS: dict[type[requests.Request], int] = {
    requests.Roll: ROLL,
    requests.Draw: PICK,
    requests.Choose: PICK,
    requests.ChooseSome: SUBSET,
}


def original_name(routine: Routine) -> str:
    return f"{entry_name(routine)}_own"


def pauses(writer: Writer, subject: object) -> bool:
    """Whether a procedure or some statements must be cut into blocks, for the machine to run."""
    if Speedups.DIRECT_CALLS in writer.target.speedups:
        return writer.plans.may_pause(subject)
    return (
        isinstance(subject, Routine)
        or any(isinstance(each, ir.Pause | ir.Victory | ir.Together) for each in ir.walk(subject))
        or any(each.is_occasion for each in writer.active_rules.dependencies.calls(subject))
    )


def tail_calls(block: list[ir.Statement], at_the_end: bool = True) -> Iterator[ir.Do]:
    """The calls of procedures after which a body has nothing to do but hand the result on."""
    for node, following in zip(block, [*block[1:], None], strict=False):
        if isinstance(following, ir.Return):
            ends, returned = following.value is None, following.value
        else:
            ends, returned = at_the_end and not following, None
        if isinstance(node, ir.Do) and node.routine.category == "procedure":
            handed_on = isinstance(returned, ir.Read) and returned.local is node.into
            if handed_on or (ends and node.routine.result is None):
                yield node
        elif isinstance(node, ir.If):
            for body in (*(branch.body for branch in node.branches), node.otherwise):
                yield from tail_calls(body, ends)


class ProcedureCompiler(StatementCompiler):
    """`epilogue` writes what must happen with the result just before it is returned."""

    def __init__(
        self,
        compiler: ExpressionCompiler,
        entry: str,
        parameters: list[str],
        epilogue: Callable[[ast.expr], None] = lambda result: None,
    ) -> None:
        super().__init__(compiler)
        self.blocks = Blocks(self.writer, entry, parameters)
        self._epilogue = epilogue
        # Inside `instead of`: the call's own arguments, and where a call of the same name leads if
        # other triggers may stand in for it, with the further arguments that it takes.
        self.original_parameters = parameters
        self.next_in_line: tuple[str, list[str]] | None = None
        self._reassigned: set[str] = set()
        self._lets: dict[ir.Local, tuple[ir.Expression, ast.FunctionDef | None]] = {}
        self._periods: list[ir.During] = []
        self.tails: Collection[ir.Do] = ()
        self.shared_locals: list[ir.Local] = []  # Those that a `together` here has to join.

    def pay_for(self, body: list[ir.Statement], span: Span) -> None:
        """The machine enters a body that may pause, and has then paid for a short one."""
        writer, steps = self.writer, self.writer.costs.of(body)
        if steps > STEPS_A_CALL or not pauses(writer, body):
            writer.charge(literal(steps), span)

    def finish(self, result: ast.expr | None = None) -> None:
        self.leave(result or literal(None))
        self.blocks.finish()

    def call(self, entry: ast.expr, arguments: ast.expr, site: ast.expr, into: str | None) -> None:
        self.blocks.pause(CALL, tuple_of([entry, arguments, site]), into)

    def call_directly(
        self, function: ast.expr, arguments: list[ast.expr], into: str | None
    ) -> None:
        """Calls a body that cannot pause, and so is a single block that returns."""
        call = py("_0(c, None, _1)", function, tuple_of(arguments))
        self.writer.emit("_0 = _1[1]" if into else "_1", into or "", call)

    def leave(self, result: ast.expr) -> None:
        if any(each.end for each in self._periods):
            self.writer.emit("_0 = _1", _RETURNED, result)
            result = name(_RETURNED)
        result = self.writer.keep(result)
        for period in reversed(self._periods):
            self._end_period(period)
        self._epilogue(result)
        self.blocks.end(RETURN, result)

    def _let(self, node: ir.Let) -> None:
        self._reassigned.add(self.writer.local(node.local))
        if node.local in self.shared_locals:
            local, old = name(self.writer.local(node.local)), self.writer.temporary()
            self.writer.emit("_0 = _1", old, local)
            super()._let(node)
            note_change(self.writer, node, literal(None), name(old), local)
        else:
            super()._let(node)
        if node.again:
            self._lets.pop(node.local, None)
        else:
            self._lets[node.local] = node.value, self.writer.function

    def _return(self, node: ir.Return) -> None:
        self.leave(self.compiler.value(node.value) if node.value else literal(None))

    def _cancel(self, node: ir.Cancel) -> None:
        writer = self.writer
        value = writer.keep(self.compiler.settled(node.value) if node.value else literal(None))
        site = writer.site(SiteKind.CANCEL, node.span, node.cancelled)
        writer.trace("c.leaf(_0, (), _1)", site, value)
        self.leave(tuple_of([value]))

    def _change(self, node: ir.Change) -> None:
        if node.occasion is None:
            super()._change(node)
            return
        writer, target = self.writer, node.target
        key, new = key_of(self.compiler, target), writer.keep(self.compiler.settled(node.value))
        old = guesses.read_state(writer, target.field, key)
        old = writer.keep(secrecy.known(writer, node, target.field, key, old))
        self._write(node, key, new)
        keys = [key]
        if isinstance(target, ir.Variable):
            keys = [py("_0[_1]", key, literal(at)) for at in range(len(target.keys))]
        if not pauses(writer, node.occasion):
            with writer.under("if _0 != _1", old, new):
                self._occur(node.occasion, [*keys, old], node)
            return
        after = self.blocks.new()
        with writer.under("if _0 == _1", old, new):
            self.blocks.jump(after)
        self._occur(node.occasion, [*keys, old], node)
        self.blocks.jump(after)
        self.blocks.begin(after)

    def _occur(self, occasion: Routine, arguments: list[ast.expr], cause: ir.Statement) -> None:
        writer, entry = self.writer, entry_name(occasion)
        if pauses(writer, occasion):
            site = writer.site(SiteKind.CALL, cause.span, occasion.name, occasion)
            self.call(literal(entry), tuple_of(arguments), site, None)
        else:
            self.call_directly(writer.unit(entry), arguments, None)

    def _victory(self, node: ir.Victory) -> None:
        winner = self.writer.keep(self.compiler.value(node.player))
        self.writer.trace(
            "c.leaf(_0, (), _1)", self.writer.site(SiteKind.VICTORY, node.span), winner
        )
        self.blocks.end(VICTORY, winner)

    def _during(self, node: ir.During) -> None:
        writer = self.writer
        label = self.compiler.wording(node.label) if node.label else literal(node.period)
        writer.emit("c.state.begin(_0, _1)", literal(node.period), label)
        writer.trace(
            "c.open(_0, (_1,))", writer.site(SiteKind.PERIOD, node.span, node.period), label
        )
        if node.start:
            self._occur(node.start, [], node)
        self._periods.append(node)
        self.block(node.body)
        self._end_period(self._periods.pop())

    def _end_period(self, node: ir.During) -> None:
        if node.end:
            self._occur(node.end, [], node)
        fields = self.writer.active_rules.rulebook.fields
        if any(each.locates and each.period == node.period for each in fields):
            self.writer.charge(py("len(c.world.pieces)"), node.span)  # Each is put back in turn.
        if any(each.period == node.period for each in self.writer.plans.sealed_fields):
            site = self.writer.site(SiteKind.RESET, node.span, node.period)
            self.writer.emit("together.alter_by_reset(c, _0)", site)
        self.writer.emit("c.state.end()")
        if any(each.period == node.period for each in self.writer.plans.watched_fields):
            self.writer.emit("c.state.touched = None")
        self.writer.trace(
            "c.leaf(_0, (), None); c.close(None)",
            self.writer.site(SiteKind.RESET, node.span, node.period),
        )

    # ---- Control flow that has a pause inside it

    def _if(self, node: ir.If, leave: Callable[[], None] = lambda: None) -> None:
        if not pauses(self.writer, node):
            super()._if(node)
            return
        after = self.blocks.new()
        super()._if(node, lambda: self.blocks.jump(after))
        self.blocks.begin(after)

    def _loop(
        self, node: ir.For | ir.While, goes_on: Callable[[], ast.expr], turn: Callable[[], None]
    ) -> None:
        writer, head, after = self.writer, self.blocks.new(), self.blocks.new()
        self.blocks.jump(head)
        self.blocks.begin(head)
        writer.charge(literal(4 + writer.costs.of(node)), node.span)
        with writer.under("if not _0", goes_on()):
            self.blocks.jump(after)
        turn()
        self.blocks.jump(head)
        self.blocks.begin(after)

    def _while(self, node: ir.While) -> None:
        if pauses(self.writer, node):
            self._loop(
                node, lambda: self.compiler.value(node.condition), lambda: self.block(node.body)
            )
        else:
            super()._while(node)

    def _for(self, node: ir.For) -> None:
        if not pauses(self.writer, node):
            super()._for(node)
            return
        item = local_name(node.loop.local)
        items, index = f"{item}_items", f"{item}_index"
        self.writer.emit("_0 = _1; _2 = 0", items, self.compiler.value(node.loop.source), index)

        def turn() -> None:
            self.writer.emit("_0 = _1[_2]; _2 = _2 + 1", item, items, index)
            self.block(node.body)

        self._loop(node, lambda: py("_0 < len(_1)", index, items), turn)

    def _together(self, node: ir.Together) -> None:
        compile_together(self, node)

    # ---- Pauses

    def _do(self, node: ir.Do) -> None:
        writer, routine = self.writer, node.routine
        values = self.compiler.temporaries(node.arguments)
        arguments = tuple_of(values)
        site = writer.site(
            SiteKind.TAIL if node in self.tails else SiteKind.CALL, node.span, routine.name, routine
        )
        given = [isinstance(each, ir.Read) and writer.local(each.local) for each in node.arguments]
        # `instead of` may hand on the very call that was found legal.
        is_same = given == self.original_parameters and not self._reassigned.intersection(given)
        handed_on = node.original and is_same
        if routine.category == "action" and not handed_on:
            writer.emit("actions.insist(c, _0, _1)", site, arguments)
        entry = original_name(routine) if node.original else entry_name(routine)
        if node.original and self.next_in_line:
            entry, further = self.next_in_line
            arguments = tuple_of([*values, *map(name, further)])
        if pauses(writer, routine):
            self.call(literal(entry), arguments, site, local_name(node.into))
        else:
            self.call_directly(writer.unit(entry), values, local_name(node.into))

    def _ask(
        self,
        node: ir.Pause,
        kind: SiteKind,
        request: type[requests.Request],
        details: list[ast.expr],
    ) -> None:
        site = self.writer.site(kind, node.span, node.into.name, node)
        asking = py("_0(_1, _2)", self.writer.share(request), site, details)
        if node.audience:
            asking = self.writer.keep(asking)
            asking = py("secrecy.seen_by(c, _0, _1)", self.compiler.value(node.audience), asking)
        self.blocks.pause(_STEPS[request], asking, local_name(node.into))

    def _roll(self, node: ir.Roll) -> None:
        writer, count = self.writer, self.writer.keep(self.compiler.value(node.count))
        if isinstance(node.faces, int):
            faces = writer.share(range(1, node.faces + 1))
        else:
            faces = self.compiler.settled(node.faces)
        if node.reading == "digits" or not isinstance(node.faces, int):
            site = writer.site(SiteKind.LIST, node.span, node.reading)
            faces = py("lib.die(c, _0, _1, _2)", site, count, faces)
        self._ask(node, SiteKind.ROLL, requests.Roll, [count, faces, literal(node.reading)])

    def _draw(self, node: ir.Draw) -> None:
        self._ask(node, SiteKind.DRAW, requests.Draw, [self.compiler.settled(node.source)])

    def _choose(self, node: ir.Choose) -> None:
        made_from = self._made_from(node.source)
        options, player = self.compiler.temporaries([node.source, node.player], settle=True)
        text = self.compiler.wording(node.prompt) if node.prompt else literal("")
        if not node.some:
            self._ask(
                node,
                SiteKind.CHOICE,
                requests.Choose,
                [player, self.compiler.distinct(node.source, options), text, made_from],
            )
            return
        where, known = self._subset_test(node)
        self._ask(
            node,
            SiteKind.CHOICE,
            requests.ChooseSome,
            [player, options, text, made_from, literal(where), known],
        )
        if node.where:
            # The machine has tried it off the record. This is for its citations.
            self.writer.emit("_0", self.compiler.value(node.where))

    def _made_from(self, source: ir.Expression) -> ast.expr:
        """It follows only the `let`s of this block, so that no local outlives a pause for it."""
        writer = self.writer
        origins: dict[ir.Local, ir.Expression | None] = {}
        waiting = [source]
        while waiting:
            for local in ir.free_locals(list(ir.walk(waiting.pop()))) - origins.keys():
                value, block = self._lets.get(local, (None, None))
                origins[local] = value if block is writer.function else None
                waiting += filter(None, [origins[local]])
        ordered = sorted(origins.items(), key=lambda each: each[0].serial)
        return tuple_of([writer.share(ordered), *(name(writer.local(each)) for each, _ in ordered)])

    def _subset_test(self, node: ir.Choose) -> tuple[str | None, ast.expr]:
        if node.where is None:
            return None, tuple_of([])
        read = ir.free_locals(list(ir.walk(node.where))) - {node.into}
        known = [self.writer.local(each) for each in sorted(read, key=lambda each: each.serial)]
        identifier = f"{self.writer.prefix}_where{node.into.serial}"
        with self.writer.aside():
            self.writer.begin_function(identifier, [local_name(node.into), *known])
            self.writer.emit("return _0", self.compiler.value(node.where))
        return identifier, tuple_of([name(each) for each in known])

    def _offer(self, node: ir.Offer) -> None:
        writer, blocks, acted = self.writer, self.blocks, local_name(node.into)
        player, acts = f"{acted}_player", f"{acted}_acts"
        writer.emit("_0 = _1", acts, offered_acts(self.compiler, node))
        writer.emit("_0 = _1; _2 = False", player, self.compiler.value(node.player), acted)
        head, after = blocks.new(), blocks.new()
        blocks.jump(head)
        blocks.begin(head)
        may_pass = self.compiler.value(node.finish) if node.finish else literal(True)
        site = writer.site(SiteKind.OFFER, node.span, "offer", node)
        blocks.pause(
            OFFER,
            py("_0(_1, _2, _3, _4)", writer.share(requests.Offer), site, player, acts, may_pass),
        )
        with writer.under("if _0 is _1", OUTCOME, writer.share(requests.PASS)):
            blocks.jump(after)
        offered = writer.active_rules.dependencies.calls(node.actions)
        entries = writer.share({each: entry_name(each) for each in offered})
        entry, arguments = py("_0[outcome.action]", entries), py("outcome.arguments")
        if any(pauses(writer, each) for each in offered):
            self.call(entry, arguments, site, None)
        else:
            writer.emit("c.link.function(_0)(c, None, _1)", entry, arguments)
        writer.emit("_0 = True", acted)
        blocks.jump(after if node.once else head)
        blocks.begin(after)
