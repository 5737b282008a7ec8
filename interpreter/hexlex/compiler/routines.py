"""Compiling a procedure or an action as a whole: its entry, its own body and its triggers."""

from __future__ import annotations

import ast

from hexlex.checker.model import Routine, Trigger
from hexlex.compiler import guesses
from hexlex.compiler.conditions import Conditions, site_of
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.procedures import ProcedureCompiler, original_name, pauses, tail_calls
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Writer, local_name
from hexlex.runtime.linkage import INVARIANTS, entry_name
from hexlex.runtime.sites import Site, SiteKind


class RoutineCompiler:
    def __init__(self, writer: Writer, routine: Routine) -> None:
        definition = writer.active_rules.definition(routine)
        assert definition
        self._writer = writer
        self._routine = routine
        self._definition = definition
        self._compiler = ExpressionCompiler(writer)
        self._parameters = [local_name(each) for each in definition.parameters]
        self._arguments = tuple_of([name(each) for each in self._parameters])
        self._triggers = writer.active_rules.triggers(routine)
        self._is_action = routine.category == "action"
        self._site = writer.share(
            Site(
                SiteKind(routine.category),
                routine.name,
                definition.span,
                definition.section,
                routine,
            )
        )

    def compile(self) -> None:
        writer, definition = self._writer, self._definition
        writer.section = definition.section
        entry = ProcedureCompiler(
            self._compiler, entry_name(self._routine), self._parameters, self._close
        )
        writer.trace("c.open(_0, _1)", self._site, self._arguments)
        if self._is_action and writer.citing:
            writer.cite(definition.bits)
            writer.emit("actions.retrace(c, _0.subject, _1)", self._site, self._arguments)
        guesses.rest_on_displaced(self._compiler, self._routine, self._parameters)
        if self._triggers:
            self._run_triggers(entry)
            writer.aliases.clear()
            writer.section = definition.section
            self._own_body(
                ProcedureCompiler(self._compiler, original_name(self._routine), self._parameters)
            )
            for trigger in self._triggers:
                self._trigger_body(trigger)
        else:
            self._own_body(entry)

    def _close(self, result: ast.expr) -> None:
        if self._is_action and self._writer.active_rules.rulebook.invariants:
            check = py("actions.check_invariants")
            self._writer.emit(
                "_0(c)", check if self._writer.citing else self._writer.unit(INVARIANTS)
            )
        self._writer.trace("c.close(_0)", result)

    def _own_body(self, procedure: ProcedureCompiler) -> None:
        self._writer.cite(self._definition.bits)
        self._writer.charge(
            literal(self._writer.costs.of(self._definition.body)), self._definition.span
        )
        procedure.tails = () if self._is_action else set(tail_calls(self._definition.body))
        procedure.block(self._definition.body)
        procedure.finish()

    def _trigger_name(self, trigger: Trigger) -> str:
        return f"{self._writer.prefix}_trigger{self._triggers.index(trigger)}"

    def _trigger_body(self, trigger: Trigger) -> None:
        writer = self._writer
        writer.section = trigger.section
        parameters = [
            local_name(each)
            for each in [*trigger.parameters, *([trigger.it] if trigger.it else [])]
        ]
        body = ProcedureCompiler(
            self._compiler,
            self._trigger_name(trigger),
            parameters,
            lambda result: writer.trace("c.close(_0)", result),
        )
        writer.trace("c.open(_0)", writer.share(site_of(trigger, SiteKind.EFFECT)))
        writer.charge(literal(writer.costs.of(trigger.body)), trigger.span)
        body.block(trigger.body)
        body.finish()

    def _run_triggers(self, entry: ProcedureCompiler) -> None:
        writer = self._writer
        conditions = Conditions(self._compiler, self._parameters, [])
        result = "l0_result"  # Named like a local, so that it outlives a pause.
        tests = writer.costs.of([each.when for each in self._triggers])
        writer.charge(literal(tests), self._definition.span)

        def run(timing: str) -> None:
            for trigger in (each for each in self._triggers if each.timing == timing):
                if trigger.it:
                    writer.aliases[trigger.it] = result
                arguments = [
                    name(each) for each in [*self._parameters, *([result] if trigger.it else [])]
                ]
                if not pauses(writer, trigger.body):
                    with writer.under("if _0", conditions.applies(trigger)):
                        entry.call_directly(name(self._trigger_name(trigger)), arguments, None)
                    continue
                after = entry.blocks.new()
                with writer.under("if not _0", conditions.applies(trigger)):
                    entry.blocks.jump(after)
                entry.call(
                    literal(self._trigger_name(trigger)), tuple_of(arguments), self._site, None
                )
                entry.blocks.jump(after)
                entry.blocks.begin(after)

        run("before")
        stand_ins = [each for each in self._triggers if each.timing == "instead of"]
        is_direct = not pauses(writer, [self._definition.body, [each.body for each in stand_ins]])
        refer_to = name if is_direct else literal
        body, first = writer.temporary(), writer.temporary()
        writer.emit("_0 = _1; _2 = None", body, refer_to(original_name(self._routine)), first)
        for trigger in stand_ins:
            with writer.under("if _0", conditions.applies(trigger)):
                site = writer.share(site_of(trigger, SiteKind.EFFECT))
                writer.emit(
                    "if _0: faults.both_instead(_1, _2, _0, _3)",
                    first,
                    self._site,
                    self._arguments,
                    site,
                )
                writer.emit(
                    "_0 = _1; _2 = _3", body, refer_to(self._trigger_name(trigger)), first, site
                )
        if is_direct:
            entry.call_directly(name(body), self._arguments.elts, result)
        else:
            entry.call(name(body), self._arguments, self._site, result)
        run("after")
        entry.finish(name(result))
