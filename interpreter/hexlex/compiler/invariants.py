"""Compiling the invariants, which are tested after every action.

Each is cached like a rule, so it is tested again only when something that it reads has changed. One
that says something of every piece is then tested only of those that the change can have touched.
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
            if suspects := _over_suspects(compiler, items):
                compiler.each(suspects, insist)
                writer.emit("invariants.held(c, checked, pieces)")
            else:
                compiler.each(items, insist)
        case _:
            insist(compiler.value(condition))


def _over_suspects(
    compiler: ExpressionCompiler, items: ir.Comprehension
) -> ir.Comprehension | None:
    """For a loop over a kind of piece, the same loop over those that need a new test."""
    writer, (loop, *rest) = compiler.writer, items.clauses
    if writer.citing or Speedups.CHANGED_PIECES not in writer.target.speedups:
        return None
    if not (isinstance(loop, ir.Loop) and isinstance(loop.source, ir.Members)):
        return None
    if not (kind := loop.source.kind).is_piece:
        return None
    graph, body = writer.active_rules.dependencies, [rest, items.item]
    far = far_reads(body, loop.local, graph)
    if any(each.locates for each in far):
        return None  # Every move would call for a test of them all.
    near = graph.footprint(body).state_read - far
    slot = writer.share(CacheSlot(frozenset(each.number for each in far)))
    writer.emit("checked = c.state.cache(_0); pieces = _1", slot, compiler.value(loop.source))
    local = ir.Local("", loop.source.type)
    found = py(
        "invariants.suspects(c, checked, pieces, _0, _1)", literal(kind.name), writer.share([*near])
    )
    writer.emit("_0 = _1", local_name(local), found)
    source = ir.Read(loop.source.span, local.type, local)
    return replace(items, clauses=[replace(loop, source=source), *rest])
