"""The things that are compiled: a routine, the invariants, or one expression that a user asks."""

from __future__ import annotations

import ast

from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.compiler.caches import begin_cached
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.legality import LegalityCompiler
from hexlex.compiler.routines import RoutineCompiler
from hexlex.compiler.rules import RuleCompiler
from hexlex.compiler.templates import name, tuple_of
from hexlex.compiler.writer import Unit, Writer, local_name
from hexlex.runtime.linkage import entry_name, legality_name, sample_name, tests_name
from hexlex.runtime.sites import SiteKind


def names_of(routine: Routine) -> list[str]:
    """Those of the units that a routine can be compiled into."""
    if routine.is_pure:
        return [entry_name(routine), sample_name(routine)]
    return [entry_name(routine), legality_name(routine), tests_name(routine)]


def compile_routine(writer: Writer, routine: Routine) -> Unit:
    """The writer's prefix is the name of the unit that is wanted."""
    if writer.prefix == sample_name(routine):
        writer.sampled = writer.plans.sublists.of(routine)
    if writer.prefix == legality_name(routine):
        LegalityCompiler(writer, routine).compile_parts()
    elif writer.prefix == tests_name(routine):
        LegalityCompiler(writer, routine).compile_chain()
    else:
        (RuleCompiler if routine.is_pure else RoutineCompiler)(writer, routine).compile()
    return writer.finish()


def compile_expression(
    writer: Writer, expression: ir.Expression, parameters: list[ir.Local]
) -> Unit:
    writer.begin_function(writer.prefix, [local_name(each) for each in parameters])
    writer.emit("return _0", ExpressionCompiler(writer).settled(expression))
    return writer.finish()


def compile_invariants(writer: Writer) -> Unit:
    """Each is cached like a rule, so it is tested again only when what it reads has changed."""
    tests: list[str] = []
    for invariant in writer.active_rules.in_force(writer.active_rules.rulebook.invariants):
        assert invariant.condition
        tests.append(f"{writer.prefix}_{len(tests)}")
        writer.section = invariant.section
        begin_cached(writer, tests[-1], [], invariant.condition, invariant.span)
        _compile_invariant(ExpressionCompiler(writer), invariant.condition)
    writer.begin_function(writer.prefix, [])
    for each in tests:
        writer.emit("_0(c)", each)
    return writer.finish()


def _compile_invariant(compiler: ExpressionCompiler, condition: ir.Expression) -> None:
    """When `all(... for x in xs)` fails, the error names the `x`."""
    writer = compiler.writer
    witnesses: list[ir.Local] = []

    def insist(holds: ast.expr) -> None:
        site = writer.site(SiteKind.INVARIANT, condition.span)
        names = writer.share([each.name for each in witnesses])
        values = tuple_of([name(local_name(each)) for each in witnesses])
        writer.emit("if not _0: faults.violated(_1, _2, _3)", holds, site, names, values)

    match condition:
        case ir.Builtin(name="all", arguments=[ir.Comprehension() as items]):
            witnesses.extend(each.local for each in items.clauses if isinstance(each, ir.Loop))
            compiler.each(items, insist)
        case _:
            insist(compiler.value(condition))
