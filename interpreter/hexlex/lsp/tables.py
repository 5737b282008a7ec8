"""The names in a table: keys and fields in its header, and members and pieces in its cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from hexlex.checker import types
from hexlex.checker.model import Routine, Rulebook
from hexlex.checker.types import Type
from hexlex.core.folding import folded_code, loosely
from hexlex.core.source import Span
from hexlex.files.rows import COMMENT_MARKS, Row


def _types(held: Iterable[Type]) -> set[str]:
    inside = (each for whole in held for each in (whole, *types.parts_of(whole)))
    named = map(types.innermost, inside)
    return {str(each) for each in named if isinstance(each, types.Enum | types.Kind)}


def pieces_among(rulebook: Rulebook | None, kinds: set[str]) -> list[str]:
    """The declared pieces that are of one of these kinds."""
    pieces = rulebook.pieces.values() if rulebook else ()
    return [each.name for each in pieces if kinds.intersection(map(str, each.kind.lineage()))]


def table_types(table: Routine) -> set[str]:
    return _types([*(each for _, each in table.parameters), table.result or types.BROKEN])


def words_in(table: Routine, rows: list[Row]) -> Iterator[tuple[Span, set[str]]]:
    """Each word, with the enums and kinds that its column may hold."""
    result = types.present(table.result or types.BROKEN)
    fields = result.fields.values() if isinstance(result, types.RecordType) else ()
    named = {loosely(each.name): each.type for each in fields}
    named |= {loosely(name): type_ for name, type_ in table.parameters}
    columns: list[Type] = []
    for row in rows:
        cells = list(takewhile(lambda cell: not cell.text.startswith(COMMENT_MARKS), row.cells))
        held = columns
        if not columns:
            # A grid's corner names the key of its column, then the key of its header.
            halves = [[*map(loosely, folded_code(cell.text).split("\\"))] for cell in cells]
            across = [named[each[-1]] for each in halves if each[1:] and each[-1] in named]
            held = across[:1] * len(cells)
            if any(each[0] in named for each in halves):
                columns = [named.get(each[0], result) for each in halves]
        for at, cell in enumerate(cells):
            for word in re.finditer(r"\w+", cell.span.text):
                yield cell.span.part(*word.span()), _types(held[at : at + 1])
