"""The units that are compiled: a routine, an action's legality, or an expression asked for."""

from __future__ import annotations

from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.legality import LegalityCompiler
from hexlex.compiler.routines import RoutineCompiler, compile_occasion
from hexlex.compiler.rules import RuleCompiler
from hexlex.compiler.searches import compile_description
from hexlex.compiler.writer import Unit, Writer, local_name
from hexlex.runtime.linkage import (
    description_name,
    entry_name,
    legality_name,
    sample_name,
    tests_name,
)


def names_of(routine: Routine) -> list[str]:
    """Those of the units that a routine can be compiled into."""
    if routine.is_pure:
        return [entry_name(routine), sample_name(routine), description_name(routine)]
    return [entry_name(routine), legality_name(routine), tests_name(routine)]


def compile_routine(writer: Writer, routine: Routine) -> Unit:
    """The writer's prefix is the name of the unit that is wanted."""
    if writer.prefix == sample_name(routine):
        writer.sampled = writer.plans.sublists.of(routine)
    if writer.prefix == description_name(routine):
        compile_description(ExpressionCompiler(writer), routine)
    elif writer.prefix == legality_name(routine):
        LegalityCompiler(writer, routine).compile_parts()
    elif writer.prefix == tests_name(routine):
        LegalityCompiler(writer, routine).compile_chain()
    elif routine.is_occasion:
        compile_occasion(writer, routine)
    elif routine.is_pure:
        RuleCompiler(ExpressionCompiler(writer), routine).compile()
    else:
        RoutineCompiler(writer, routine).compile()
    return writer.finish()


def compile_expression(
    writer: Writer, expression: ir.Expression, parameters: list[ir.Local]
) -> Unit:
    writer.begin_function(writer.prefix, [local_name(each) for each in parameters])
    writer.emit("return _0", ExpressionCompiler(writer).settled(expression))
    return writer.finish()
