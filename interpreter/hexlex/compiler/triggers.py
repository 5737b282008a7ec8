"""Compiling a routine's triggers, and the code that runs them round its own body.

A trigger's `when` is tested when its turn comes, or sooner if one that it may set aside has its
turn first; the verdict then lasts for the call. Of the `instead of` triggers, the outermost that
applies runs. When it calls the routine, those after it are tested with the new arguments, and the
verdicts of the triggers that may set them aside are handed down as further arguments.
"""

from __future__ import annotations

import ast

from hexlex.checker import ir
from hexlex.checker.model import Passage, Routine, Trigger
from hexlex.compiler.conditions import Conditions, site_of
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.procedures import ProcedureCompiler, original_name, pauses
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import local_name
from hexlex.core.graphs import reachable
from hexlex.runtime.sites import Site, SiteKind

# Named like locals, so that they outlive a pause.
_RESULT = "l0_result"
_VERDICT = "l0_applies"


class _Verdicts(Conditions):
    """`known` are the triggers whose verdicts have been handed down."""

    def __init__(
        self,
        compiler: ExpressionCompiler,
        parameters: list[str],
        triggers: list[Trigger],
        known: list[Trigger],
    ) -> None:
        super().__init__(compiler, parameters, triggers)
        self._numbers: dict[Passage, int] = {each: at for at, each in enumerate(triggers)}
        self._flags.update({each: name(self.flag_name(each)) for each in known})

    def flag_name(self, line: Passage) -> str:
        lasts = line in self.prevailing
        return f"{_VERDICT}{self._numbers[line]}" if lasts else super().flag_name(line)

    def enter(self, passage: Passage) -> None:
        super().enter(passage)
        if isinstance(passage, Trigger) and passage.it:
            self._writer.aliases[passage.it] = _RESULT


class TriggerCompiler:
    """`site` is that of the routine."""

    def __init__(self, compiler: ExpressionCompiler, site: Site, parameters: list[str]) -> None:
        self._compiler = compiler
        self._writer = compiler.writer
        self._routine: Routine = site.subject
        self._site = site
        self._parameters = parameters
        self._arguments = tuple_of([name(each) for each in parameters])
        self.triggers = self._writer.active_rules.triggers(self._routine)
        self._numbers = {each: at for at, each in enumerate(self.triggers)}
        self._stand_ins = self._timed("instead of")
        among = set(self._stand_ins)
        self._outside = {
            each: set(reachable(each, lambda one: among.intersection(one.follows)))
            for each in self._stand_ins
        }
        rivals = {above for each in self._stand_ins for above in each.yields_to}
        self._rivals = [each for each in self.triggers if each in rivals]

    def _timed(self, timing: str) -> list[Trigger]:
        return [each for each in self.triggers if each.timing == timing]

    def _inside(self, trigger: Trigger) -> list[Trigger]:
        """The `instead of` triggers that its own call of the routine can lead to."""
        if not any(isinstance(each, ir.Do) and each.original for each in ir.walk(trigger.body)):
            return []
        return [each for each in self._stand_ins if trigger in self._outside[each]]

    def _name(self, trigger: Trigger) -> str:
        return f"{self._writer.prefix}_trigger{self._numbers[trigger]}"

    def _verdict_names(self) -> list[str]:
        return [f"{_VERDICT}{self._numbers[each]}" for each in self._rivals]

    def _verdicts(self, tested: list[Trigger]) -> _Verdicts:
        writer = self._writer
        writer.charge(literal(writer.costs.of([each.when for each in tested])), self._site.span)
        afresh = set(tested)
        known = [each for each in self._rivals if each not in afresh]
        return _Verdicts(self._compiler, self._parameters, self.triggers, known)

    # ---- Running them

    def run_in_turn(self, entry: ProcedureCompiler) -> None:
        """The whole of an occasion."""
        verdicts = self._verdicts(self.triggers)
        for trigger in self.triggers:
            self._run(entry, verdicts, trigger)
        entry.finish()

    def run_round(self, entry: ProcedureCompiler, own_body: list[ir.Statement]) -> None:
        verdicts = self._verdicts(self.triggers)
        for trigger in self._timed("before"):
            self._run(entry, verdicts, trigger)
        bodies = [own_body, [each.body for each in self._stand_ins]]
        self._call(entry, verdicts, self._stand_ins, not pauses(self._writer, bodies))
        for trigger in self._timed("after"):
            self._run(entry, verdicts, trigger)
        entry.finish(name(_RESULT))

    def _run(self, entry: ProcedureCompiler, verdicts: _Verdicts, trigger: Trigger) -> None:
        """A trigger that cancels gives the call's result, in a tuple of one."""
        writer = self._writer
        arguments = [*self._arguments.elts, *[name(_RESULT)] * bool(trigger.it)]
        cancels = any(isinstance(each, ir.Cancel) for each in ir.walk(trigger.body))
        into = _RESULT if cancels else None

        def leave_if_cancelled() -> None:
            if cancels:
                with writer.under("if _0", _RESULT):
                    entry.leave(py("_0[0]", _RESULT))

        if not pauses(writer, trigger.body):
            with writer.under("if _0", verdicts.applies(trigger)):
                entry.call_directly(name(self._name(trigger)), arguments, into)
                leave_if_cancelled()
            return
        after = entry.blocks.new()
        with writer.under("if not _0", verdicts.applies(trigger)):
            entry.blocks.jump(after)
        site = writer.share(self._site)
        entry.call(literal(self._name(trigger)), tuple_of(arguments), site, into)
        leave_if_cancelled()
        entry.blocks.jump(after)
        entry.blocks.begin(after)

    def _call(
        self,
        entry: ProcedureCompiler,
        verdicts: _Verdicts,
        stand_ins: list[Trigger],
        is_direct: bool,
    ) -> None:
        """Calls the outermost of these triggers that applies, or else the routine's own body."""
        writer, site = self._writer, self._writer.share(self._site)
        for each in (*self._rivals, *stand_ins):
            if each in verdicts.prevailing:
                verdicts.applies(each)
        refer_to = name if is_direct else literal
        body, first, arguments = writer.temporary(), writer.temporary(), writer.temporary()
        writer.emit("_0 = _1; _2 = None", body, refer_to(original_name(self._routine)), first)
        if not is_direct:
            writer.emit("_0 = _1", arguments, self._arguments)
        sites = {each: site_of(each, SiteKind.EFFECT) for each in stand_ins}

        def choose(trigger: Trigger) -> None:
            with writer.under("if _0", verdicts.applies(trigger)):
                own = writer.share(sites[trigger])
                conflict = "if _0: faults.both_instead(_1, _2, _0, _3)"
                writer.emit(conflict, first, site, self._arguments, own)
                writer.emit("_0 = _1; _2 = _3", body, refer_to(self._name(trigger)), first, own)
                if self._inside(trigger):
                    handed = tuple_of([name(each) for each in self._verdict_names()])
                    writer.emit("_0 = _0 + _1", arguments, handed)

        for trigger in stand_ins:
            if outer := {sites[each] for each in self._outside[trigger] if each in sites}:
                with writer.under("if _0 not in _1", first, writer.share(outer)):
                    choose(trigger)
            else:
                choose(trigger)
        if is_direct:
            entry.call_directly(name(body), self._arguments.elts, _RESULT)
        else:
            entry.call(name(body), name(arguments), site, _RESULT)

    # ---- Their bodies

    def compile_bodies(self) -> None:
        for trigger in self.triggers:
            self._writer.aliases.clear()
            self._body(trigger)

    def _body(self, trigger: Trigger) -> None:
        writer, inside = self._writer, self._inside(trigger)
        writer.section = trigger.section
        parameters = [*map(local_name, [*trigger.parameters, *filter(None, [trigger.it])])]
        handed = self._verdict_names() if inside else []

        def close(result: ast.expr) -> None:
            writer.trace("c.close(_0)", literal(None) if trigger.timing == "before" else result)

        body = ProcedureCompiler(self._compiler, self._name(trigger), parameters + handed, close)
        body.original_parameters = parameters
        if inside:
            body.next_in_line = f"{self._name(trigger)}_next", handed
        writer.trace("c.open(_0)", writer.share(site_of(trigger, SiteKind.EFFECT)))
        body.pay_for(trigger.body, trigger.span)
        body.block(trigger.body)
        body.finish()
        if body.next_in_line:
            self._inner_call(*body.next_in_line, inside)

    def _inner_call(self, entry: str, handed: list[str], stand_ins: list[Trigger]) -> None:
        writer, site = self._writer, self._site
        inner = ProcedureCompiler(
            self._compiler,
            entry,
            self._parameters + handed,
            lambda result: writer.trace("c.close(_0)", result),
        )
        shown = Site(SiteKind.HANDED_ON, site.name, site.span, site.section, site.subject)
        writer.trace("c.open(_0, _1)", writer.share(shown), self._arguments)
        self._call(inner, self._verdicts(stand_ins), stand_ins, is_direct=False)
        inner.finish(name(_RESULT))
