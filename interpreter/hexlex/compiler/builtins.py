"""Compiling calls of built-ins: in line where that is short, else as calls of the library."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.builtins import LINES
from hexlex.compiler import operators
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Speedups
from hexlex.runtime.focus import SearchSite
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.world import names_places

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_IN_LINE = {
    "count": "len(_0)",
    "floor": "lib.floor(_0)",
    "ceil": "lib.ceil(_0)",
    "abs": "abs(_0)",
    "neighbours": "_0.neighbours",
    "edge": "_0.edges.get(_1)",
}
_SCANS = {
    "any": "any(_0)",
    "all": "all(_0)",
    "min": "min(_0, default=None)",
    "max": "max(_0, default=None)",
}
_COMPARE_ITEMS = ("distinct", "remove", "shift", "text", "title")
_SHOWN_IN_TRACES = ("distance", "bearing", *LINES)
_READ_THE_MAP = (
    *_SHOWN_IN_TRACES,
    "neighbours",
    "neighbour",
    "edge",
    "around",
    "region",
    "column",
    "row",
)
_SIDES_OF_A_HEX = 6
_INERT = (ir.Constant, ir.Read, ir.FieldOf, ir.Comparison, ir.Logic, ir.Unary, ir.IsKind)


def compile_builtin(compiler: ExpressionCompiler, node: ir.Builtin) -> ast.expr:
    writer, builtin, first = compiler.writer, node.name, node.arguments[0]
    if isinstance(first, ir.Comprehension) and builtin in ("any", "all", "first", "sum", "count"):
        return _fold(compiler, node, first)
    if builtin in _READ_THE_MAP:
        _cite_map(compiler)
    values = compiler.operands(node.arguments, settle=builtin in _COMPARE_ITEMS)
    if builtin in _IN_LINE:
        return py(_IN_LINE[builtin], *values)
    if builtin in ("min", "max") and len(values) > 1:
        if len(values) == 2:
            sign = "<=" if builtin == "min" else ">="
            return py(f"_0 if _0 {sign} _1 else _1", *map(writer.keep, values))
        return py("_0(_1)", builtin, values)
    if builtin == "item":
        return py("_0[_1 - 1] if 0 < _1 <= len(_0) else None", *map(writer.keep, values))
    if builtin in ("first", "last"):
        end = literal(0 if builtin == "first" else -1)
        return py("_0[_1] if _0 else None", writer.keep(values[0]), end)
    if builtin in _SCANS:
        items = writer.keep(values[0])
        writer.charge(py("len(_0) >> 1", items), node.span)
        return py(_SCANS[builtin], items)
    if builtin in ("sorted", "least", "most"):
        site = writer.site(SiteKind.LIST, node.span, builtin, 2 + writer.costs.of(node.by))
        return py("lib.ordered(c, _0, _1, _2)", site, values[0], compiler.function(node.by))
    site = writer.site(SiteKind.MEASURE, node.span, builtin)
    module = "geography" if builtin in _READ_THE_MAP else "lib"
    function = py("_0._1", module, "total" if builtin == "sum" else builtin)
    if writer.tracing and builtin in _SHOWN_IN_TRACES:
        values = [writer.keep(value) for value in values]
        result = writer.keep(py("_0(c, _1, _2)", function, site, values))
        writer.emit("c.leaf(_0, _1, _2)", site, tuple_of(values), result)
        return result
    return py("_0(c, _1, _2)", function, site, values)


def _fold(compiler: ExpressionCompiler, node: ir.Builtin, items: ir.Comprehension) -> ast.expr:
    """Runs a comprehension as a loop that builds no list, and stops once the answer is known."""
    writer, builtin = compiler.writer, node.name
    result = writer.temporary()
    starts = {"any": False, "all": True, "first": None, "sum": 0, "count": 0}
    writer.emit("_0 = _1", result, literal(starts[builtin]))
    templates = {
        "any": "if _1: _0 = True; break",
        "all": "if not _1: _0 = False; break",
        "first": "_0 = _1; break",
        "count": "_1; _0 += 1",
    }

    def use(item: ast.expr) -> None:
        if builtin == "sum":
            total = py("_0 + _1", result, item)
            total = operators.bounded_sum(writer, total, node.type, node.span, items.item)
            writer.emit("_0 = _1", result, total)
        else:
            writer.emit(templates[builtin], result, item)

    if builtin in ("any", "all") and _tests_nearby_pieces(compiler, items):
        items = _place_by_place(items)
    compiler.each(items, use, breaks=builtin in ("any", "all", "first"))
    return name(result)


def _cite_map(compiler: ExpressionCompiler) -> None:
    if compiler.writer.target.assumed_map:
        compiler.writer.emit("c.cited |= c.world.map_bit")


def _cost_key(compiler: ExpressionCompiler, node: ir.Search) -> ast.expr:
    """The locals on which the costs depend, if they may be kept; else None."""
    writer = compiler.writer
    if not (
        node.cost
        and Speedups.STEP_COSTS in writer.target.speedups
        and writer.caching.is_fixed(node.cost)
    ):
        return literal(None)
    used = sorted(writer.caching.locals_used(node.cost), key=lambda each: each.serial)
    return tuple_of([name(writer.local(each)) for each in used])


def _tests_nearby_pieces(compiler: ExpressionCompiler, items: ir.Comprehension) -> bool:
    """Whether it tests `Kind at places` with no way to fail or cite, so in any order."""
    loop, *filters = items.clauses
    if not (
        isinstance(loop, ir.Loop)
        and isinstance(loop.source, ir.At)
        and isinstance(loop.source.where.type, types.List)
    ):
        return False
    target = compiler.writer.target
    return Speedups.NEARBY_PIECES in target.speedups and all(
        isinstance(node, _INERT)
        and not types.is_doubtful(node.type)
        and not (isinstance(node, ir.FieldOf) and node.field in target.doubtful_fields)
        and not (isinstance(node, ir.Constant) and names_places(node.value))
        for node in ir.walk([filters, items.item])
    )


def _place_by_place(items: ir.Comprehension) -> ir.Comprehension:
    loop, *filters = items.clauses
    assert isinstance(loop, ir.Loop) and isinstance(loop.source, ir.At)
    at = loop.source
    assert isinstance(at.where.type, types.List)
    place = ir.Local("", at.where.type.item)
    here = ir.At(at.span, at.type, at.kind, ir.Read(at.span, place.type, place))
    loops = [ir.Loop(at.span, place, at.where), ir.Loop(loop.span, loop.local, here)]
    return ir.Comprehension(items.span, items.type, [*loops, *filters], items.item)


def compile_search(compiler: ExpressionCompiler, node: ir.Search) -> ast.expr:
    writer = compiler.writer
    ends = [node.start, *([node.goal] if node.goal else [])]
    values = compiler.temporaries([*ends, *([node.within] if node.within else [])])
    within = values.pop() if node.within else literal(None)
    places = [
        value if isinstance(end.type, types.List) else tuple_of([value])
        for end, value in zip(ends, values, strict=True)
    ]
    _cite_map(compiler)
    steps = (
        4 + _SIDES_OF_A_HEX * writer.costs.of([node.allow, node.cost]) + writer.costs.of(node.stop)
    )
    search = writer.share(
        SearchSite(Site(SiteKind.SEARCH, node.name, node.span, node.section), node, steps)
    )
    functions = [compiler.function(each) for each in (node.allow, node.cost, node.stop)]
    movement = py(
        "searches.movement_of(c, _0, _1, _2, _3)",
        search,
        functions,
        within,
        _cost_key(compiler, node),
    )
    return py("searches._0(c, _1, _2, _3)", node.name, search, places, movement)
