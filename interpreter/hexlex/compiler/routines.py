"""Compiling a procedure, an action or an occasion: its entry, its own body and its triggers."""

from __future__ import annotations

import ast

from hexlex.checker.model import Routine
from hexlex.compiler import guesses
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.procedures import ProcedureCompiler, original_name, tail_calls
from hexlex.compiler.templates import name, py, tuple_of
from hexlex.compiler.triggers import TriggerCompiler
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
        self._is_action = routine.category == "action"
        kind = SiteKind(routine.category)
        site = Site(kind, routine.name, definition.span, definition.section, routine)
        self._site = writer.share(site)
        self._triggers = TriggerCompiler(self._compiler, site, self._parameters)

    def compile(self) -> None:
        writer, definition = self._writer, self._definition
        writer.section = definition.section
        entry = ProcedureCompiler(
            self._compiler, entry_name(self._routine), self._parameters, self._close
        )
        writer.trace("c.open(_0, _1)", self._site, self._arguments)
        if self._is_action and writer.citing:
            writer.cite(definition.bits)
            # A thorough menu has already cited all that it tested.
            template = "if not c.thorough: actions.retrace(c, _0.subject, _1)"
            writer.emit(template, self._site, self._arguments)
        if definition.audience and writer.tracing:
            players = py("secrecy.audience(c, _0)", self._compiler.value(definition.audience))
            site = writer.site(SiteKind.AUDIENCE, definition.audience.span)
            writer.emit("c.leaf(_0, (), _1)", site, players)
        elif definition.audience:  # For its citations and its errors, which every mode shares.
            writer.emit("_0", self._compiler.value(definition.audience))
        guesses.rest_on_displaced(self._compiler, self._routine, self._parameters)
        if self._triggers.triggers:
            self._triggers.run_round(entry, definition.body)
            writer.aliases.clear()
            writer.section = definition.section
            self._own_body(
                ProcedureCompiler(self._compiler, original_name(self._routine), self._parameters)
            )
            self._triggers.compile_bodies()
        else:
            self._own_body(entry)

    def _close(self, result: ast.expr) -> None:
        is_whole = not self._writer.target.veiled  # A viewer cannot test what they cannot see.
        if self._is_action and is_whole and self._writer.active_rules.rulebook.invariants:
            check = py("actions.check_invariants")
            self._writer.emit(
                "_0(c)", check if self._writer.citing else self._writer.unit(INVARIANTS)
            )
        self._writer.trace("c.close(_0)", result)

    def _own_body(self, procedure: ProcedureCompiler) -> None:
        self._writer.cite(self._definition.bits)
        procedure.pay_for(self._definition.body, self._definition.span)
        procedure.tails = () if self._is_action else set(tail_calls(self._definition.body))
        procedure.block(self._definition.body)
        procedure.finish()


def compile_occasion(writer: Writer, occasion: Routine) -> None:
    compiler = ExpressionCompiler(writer)
    parameters = [f"l0_given{at}" for at in range(len(occasion.parameters))]
    site = Site(SiteKind.OCCASION, occasion.name, occasion.span, None, occasion)
    triggers = TriggerCompiler(compiler, site, parameters)

    def trace(template: str, *fillings: ast.expr) -> None:
        if triggers.triggers:
            writer.trace(template, *fillings)

    entry = ProcedureCompiler(
        compiler, entry_name(occasion), parameters, lambda result: trace("c.close(None)")
    )
    trace("c.open(_0, _1)", writer.share(site), tuple_of([name(each) for each in parameters]))
    guesses.rest_on_displaced(compiler, occasion, parameters)
    triggers.run_in_turn(entry)
    triggers.compile_bodies()
