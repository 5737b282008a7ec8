"""A map as another tool holds it: cells in a rectangle, each with what it is called there."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from hexlex.board.hexes import Tops
from hexlex.core.diagnostics import Report
from hexlex.core.limits import Limits
from hexlex.core.source import Source

# Columns eastwards and rows southwards, from 0 in the north-west.
Cell: TypeAlias = tuple[int, int]
TERRAIN = "terrain"


@dataclass
class MapImport:
    """One file's import. `left_out` is what the file holds and the map will not."""

    source: Source
    limits: Limits
    report: Report = field(default_factory=Report)
    left_out: list[str] = field(default_factory=list)

    def require_room(self, columns: int, rows: int) -> None:
        if columns * rows > self.limits.places:
            what = f"this map has {columns:,} columns and {rows:,} rows"
            raise self.limits.exceeded("places", what, self.source.line_span(1))


@dataclass
class Drawing:
    """`fields` give names by cell, and a cell with none is a missing hex.

    `first_shifted` is whether the first column is low (with pointed tops, the first row indented).
    It and `tops` are None where the file does not say. `numbering` holds keys of a map's `grid`.
    """

    columns: int
    rows: int
    fields: dict[str, dict[Cell, str]]
    tops: Tops | None = None
    first_shifted: bool | None = None
    numbering: dict[str, str] = field(default_factory=dict)
    remark: str = ""
