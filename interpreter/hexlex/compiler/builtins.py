"""Compiling calls of built-ins: in line where that is short, else as calls of the library."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler import guesses, operators, secrecy
from hexlex.compiler.caches import MEASURES, cached_measure
from hexlex.compiler.templates import joined_text, literal, name, py, tuple_of
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.support.library import SHORT_LIST

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_LONGEST_FREE_TEXT = 80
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
_COMPARE_ITEMS = ("distinct", "remove", "shift", "title", "shuffled", "deck_join", "deck_remove")
_READ_THE_MAP = (
    *MEASURES,
    "neighbours",
    "neighbour",
    "edge",
    "around",
    "region",
    "column",
    "row",
)


def compile_builtin(compiler: ExpressionCompiler, node: ir.Builtin) -> ast.expr:
    writer, builtin, first = compiler.writer, node.name, node.arguments[0]
    if isinstance(first, ir.Comprehension) and builtin in ("any", "all", "first", "sum", "count"):
        return _fold(compiler, node, first)
    if builtin == "text":
        return _text(compiler, node)
    if builtin in _READ_THE_MAP:
        writer.cite_map()
    if builtin in ("floor", "ceil") and (parts := operators.by_a_constant(writer, first)):
        template = "_0 // _1" if builtin == "floor" else "-(-_0 // _1)"
        return py(template, compiler.value(parts[0]), parts[1])
    values = compiler.operands(node.arguments, settle=builtin in _COMPARE_ITEMS)
    values = guesses.follow_links(writer, node, values)
    if builtin == "count" and writer.shortens:
        match values[0]:
            case ast.Call(ast.Name("tuple"), [ast.Name() as items]):  # It need not be copied.
                values = [items]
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
        scanned = writer.keep(values[0])
        writer.charge(py("len(_0) >> 1", scanned), node.span)
        return py(_SCANS[builtin], scanned)
    if builtin in ("sorted", "least", "most"):
        site = writer.site(SiteKind.LIST, node.span, builtin, 2 + writer.costs.of(node.by))
        return py("lib.ordered(c, _0, _1, _2)", site, values[0], compiler.function(node.by))
    site = writer.site(SiteKind.MEASURE, node.span, builtin)
    is_of_decks = builtin.startswith("deck_") or builtin == "shuffled"
    module = "geography" if builtin in _READ_THE_MAP else "decks" if is_of_decks else "lib"
    function = py("_0._1", module, "total" if builtin == "sum" else builtin)
    if builtin == "title" and secrecy.names_pieces(writer, node):
        values = [writer.keep(values[0])]
        return secrecy.worded(node, py("_0(c, _1, _2)", function, site, values), values)
    if builtin == "title" and writer.shortens and isinstance(first.type, types.Enum | types.Kind):
        thing = writer.temporary()
        return py(
            "lib.titles.get((_0 := _1).name) or _2(c, _3, _0)", thing, values[0], function, site
        )
    if builtin == "join" and writer.shortens:
        longest = literal(min(SHORT_LIST, writer.active_rules.rulebook.limits.list_length))
        template = "_0 if len(_0 := _1 + _2) <= _3 else lib.joined_up(c, _4, _0)"
        return py(template, writer.temporary(), *values, longest, site)
    match values:
        case [whole, ast.Tuple([one])] if builtin == "remove" and writer.shortens:
            return py("lib.remove_one(c, _0, _1, _2)", site, whole, one)
    if builtin not in MEASURES:
        return py("_0(c, _1, _2)", function, site, values)
    values = [writer.keep(value) for value in values]
    result = cached_measure(writer, builtin, py("_0(c, _1, _2)", function, site, values), values)
    writer.trace("c.leaf(_0, _1, _2)", site, tuple_of(values), result)
    return result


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

    compiler.each(items, use, breaks=builtin in ("any", "all", "first"))
    return name(result)


def _text(compiler: ExpressionCompiler, node: ir.Builtin) -> ast.expr:
    """Each part is spelled as its type says, where that is enough to go by."""
    parts = []
    values = compiler.operands(node.arguments, settle=True)
    if is_kept := secrecy.names_pieces(compiler.writer, node):
        values = [*map(compiler.writer.keep, values)]
    for part, value in zip(node.arguments, values, strict=True):
        if isinstance(part.type, types.Enum | types.Kind):
            parts.append(py("_0.name", value))
        elif isinstance(part.type, types.Int):
            parts.append(py("str(_0)", value))
        else:
            parts.append(value if part.type is types.TEXT else py("lib.as_text(_0)", value))
    writer = compiler.writer
    site = writer.site(SiteKind.MEASURE, node.span, node.name)
    if writer.shortens:
        longest = literal(min(_LONGEST_FREE_TEXT, writer.active_rules.rulebook.limits.list_length))
        template = "_0 if len(_0 := _1) <= _2 else lib.text(c, _3, (_0,))"
        text = py(template, writer.temporary(), joined_text(parts), longest, site)
    else:
        text = py("lib.text(c, _0, _1)", site, tuple_of(parts))
    return secrecy.worded(node, text, values) if is_kept else text
