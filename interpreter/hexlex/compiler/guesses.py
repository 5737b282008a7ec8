"""Compiling the marks for guesses that a result rests on without citing them.

None of this is written in plain mode, nor for rules and positions that hold no such guess.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hexlex.checker import ir
from hexlex.checker.model import Routine, Section
from hexlex.checker.types import Field, Kind
from hexlex.compiler.templates import literal, py
from hexlex.compiler.writer import Writer
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.world import doubt_attribute

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_FOLLOW_LINKS = ("neighbours", "edge", "distance", "around")


def _guess_bits(writer: Writer, sections: Iterable[Section | None]) -> int:
    return writer.active_rules.rulebook.guesses_in(sum({each.bit for each in sections if each}))


def rest_on(writer: Writer, sections: Iterable[Section | None]) -> None:
    """On those of the sections that are assumed."""
    if writer.citing:
        writer.cite(_guess_bits(writer, sections))


def rest_on_displaced(compiler: ExpressionCompiler, routine: Routine, known: list[str]) -> None:
    """Tests the lines that assumed sections have replaced, as far as the arguments are `known`."""
    writer = compiler.writer
    for line in writer.active_rules.displaced(routine) if writer.citing else ():
        unknown = ir.free_locals(list(ir.walk(line.when))) & {*line.parameters[len(known) :]}
        if line.when and not unknown:
            writer.aliases.update(zip(line.parameters, known, strict=False))
            when = compiler.function(ir.Function(line.span, [], line.when))
            bits = literal(_guess_bits(writer, line.sections))
            writer.emit("guesses.displaced(c, _0, _1)", bits, when)
        elif line.prevails or not unknown:
            rest_on(writer, line.sections)


def rely_on_field(writer: Writer, owner: ast.expr, field: Field) -> None:
    """Precedes the read of a fixed field whose value may be assumed or unknown."""
    test = "_0._1 and not _0._1.bit & _2" if writer.target.seen else "_0._1"
    seen = literal(writer.target.seen)
    writer.emit(f"if {test}: c.rely_on(_0._1)", owner, doubt_attribute(field), seen)


def has_assumed_start(writer: Writer, field: Field) -> bool:
    return field.changing and field in writer.target.doubtful_fields


def read_start(writer: Writer, field: Field, key: ast.expr) -> ast.expr:
    """Reads a `var` that may still hold an assumed starting value."""
    return py("guesses.read(c, _0, _1)", writer.share(field), key)


def read_state(writer: Writer, field: Field, key: ast.expr) -> ast.expr:
    """Reads any `var`."""
    if has_assumed_start(writer, field):
        return read_start(writer, field, key)
    return py("c.state.read(_0, _1)", writer.share(field), key)


def locate(writer: Writer, pieces: ast.expr) -> ast.expr:
    """The pieces that were found in a place, each of which may stand there by a guess."""
    if any(each.locates and each.changing for each in writer.target.doubtful_fields):
        return py("guesses.located(c, _0)", pieces)
    return pieces


def list_members(writer: Writer, kind: Kind) -> None:
    if not kind.is_piece:
        writer.cite_map()
    if writer.target.assumed_links and kind is writer.active_rules.rulebook.edge:
        writer.emit("links.every(c)")


def follow_links(writer: Writer, node: ir.Builtin, arguments: list[ast.expr]) -> list[ast.expr]:
    """Gives the built-in's arguments, to be used in their place."""
    if writer.target.assumed_links and node.name in _FOLLOW_LINKS:
        arguments = [writer.keep(each) for each in arguments]
        site = writer.site(SiteKind.MEASURE, node.span, node.name)
        writer.emit("links._0(c, _1, _2)", node.name, site, arguments)
    return arguments
