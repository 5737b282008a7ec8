"""Compiling the invariants, which are tested after every action.

One that says something of every piece is tested only of those that a change can have touched. Any
other is cached like a rule, so it is tested again only when something that it reads has changed.
"""

from __future__ import annotations

import ast
from dataclasses import replace

from hexlex.checker import ir
from hexlex.checker.locality import far_reads
from hexlex.compiler.caches import begin_cached
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Speedups, Unit, Writer, local_name
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.state import CacheSlot


def compile_invariants(writer: Writer) -> Unit:
    tests: list[str] = []
    slots: list[CacheSlot] = []
    for invariant in writer.active_rules.in_force(writer.active_rules.rulebook.invariants):
        condition = invariant.condition
        assert condition
        tests.append(f"{writer.prefix}_{len(tests)}")
        writer.section, items = invariant.section, _tested_items(condition)
        if items and (slot := _far_slot(writer, items)):
            slots.append(slot)
            writer.begin_function(tests[-1], [])
            items = _over_suspects(ExpressionCompiler(writer), items, slot)
        else:
            begin_cached(writer, tests[-1], [], condition, invariant.span)
        _compile_invariant(ExpressionCompiler(writer), condition, items)
    writer.begin_function(writer.prefix, [])
    for each in tests:
        writer.emit("_0(c)", each)
    if slots:
        writer.emit("invariants.held(c, _0)", writer.share(slots))
    return writer.finish()


def _tested_items(condition: ir.Expression) -> ir.Comprehension | None:
    match condition:
        case ir.Builtin(name="all", arguments=[ir.Comprehension() as items]):
            return items
    return None


def _compile_invariant(
    compiler: ExpressionCompiler, condition: ir.Expression, items: ir.Comprehension | None
) -> None:
    """When `all(... for x in xs)` fails, the error names the `x`."""
    writer = compiler.writer
    witnesses = [each.local for each in items.clauses if isinstance(each, ir.Loop)] if items else []

    def insist(holds: ast.expr) -> None:
        site = writer.site(SiteKind.INVARIANT, condition.span)
        names = writer.share([each.name for each in witnesses])
        values = tuple_of([name(local_name(each)) for each in witnesses])
        writer.emit("if not _0: faults.violated(_1, _2, _3)", holds, site, names, values)

    if items:
        compiler.each(items, insist)
    else:
        insist(compiler.value(condition))


def _far_slot(writer: Writer, items: ir.Comprehension) -> CacheSlot | None:
    """For a loop over a kind of piece, the columns that it reads beyond each one's stack."""
    loop, *rest = items.clauses
    if writer.citing or Speedups.CHANGED_PIECES not in writer.target.speedups:
        return None
    match loop:
        case ir.Loop(source=ir.Members(kind=kind)) if kind.is_piece:
            far = far_reads([rest, items.item], loop.local, writer.active_rules.dependencies)
            if not any(each.locates for each in far):  # Or every move would make all suspect.
                return CacheSlot(frozenset(each.number for each in far))
    return None


def _over_suspects(
    compiler: ExpressionCompiler, items: ir.Comprehension, slot: CacheSlot
) -> ir.Comprehension:
    """The same loop, over the pieces that need a new test."""
    writer, (loop, *rest) = compiler.writer, items.clauses
    assert isinstance(loop, ir.Loop) and isinstance(loop.source, ir.Members)
    reads_stacks = ir.At in writer.active_rules.dependencies.footprint(items).uses
    given = [compiler.value(loop.source), literal(loop.source.kind.name), literal(reads_stacks)]
    local = ir.Local("", loop.source.type)
    found = py("invariants.suspects(c, _0, _1)", writer.share(slot), given)
    writer.emit("_0 = _1", local_name(local), found)
    source = ir.Read(loop.source.span, local.type, local)
    return replace(items, clauses=[replace(loop, source=source), *rest])
