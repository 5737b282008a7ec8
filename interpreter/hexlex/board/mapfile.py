"""Reading a map file. Its fields stay untyped: the board knows no rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from hexlex.board.board import Board
from hexlex.board.grid import Grid
from hexlex.board.joining import JoinedBoards, lay_out, read_boards
from hexlex.board.near_labels import NearLabels
from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.effort import metered
from hexlex.core.folding import loosely
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.core.wording import quoted
from hexlex.files.documents import read_document
from hexlex.files.folder import Folder
from hexlex.files.listings import read_listing
from hexlex.files.yaml_nodes import Mapping, Scalar, Sequence

# In a sheet, the headings of the column that says what a row is about.
AREA_HEADINGS = ("area", "at", "id", "name")
END_HEADINGS = {"from": "to", "a": "b"}
_SUBJECTS = {"places": ("at", "hex", "area"), "edges": ("between", *END_HEADINGS)}


@dataclass(eq=False)
class MapFile:
    """Each entry is the places or edges that it names, and the fields that it gives them."""

    board: Board
    title: str
    source: Scalar | None
    assumed: Scalar | None
    inferred: Scalar | None
    place_entries: list[tuple[list[int], Mapping]]
    edge_entries: list[tuple[list[tuple[int, int]], Mapping]]
    sheets: list[Source]  # Those that it names.
    _mentions: dict[int, Span] = field(repr=False)
    _heading: Span = field(repr=False)

    def span_of(self, place: int) -> Span:
        """Where a place is first given fields; failing that, where it comes into being."""
        return self._mentions.get(place, self._heading)


def read_map(
    source: Source, limits: Limits, places_before: int = 0, folder: Folder | None = None
) -> MapFile:
    """`places_before` are those of the ruleset's other maps, which count towards the limit.

    `folder` holds the sheets that the map names.
    """
    document = read_document(source, "map", limits)
    report = Report()
    with report.collecting(), metered(limits, "this map", document.span):
        found = _MapReader(document, limits, report, places_before, folder).read()
    if report.failed:
        faults = dict.fromkeys(report.diagnostics)
        raise HexlexError(*sorted(faults, key=lambda each: (each.file, each.line, each.column)))
    return found


class _MapReader:
    def __init__(
        self,
        document: Mapping,
        limits: Limits,
        report: Report,
        places_before: int,
        folder: Folder | None,
    ) -> None:
        self._places_before = places_before
        self._folder = folder
        self._sheets: list[Source] = []
        self._document = document
        self._limits = limits
        self._report = report
        self._labels: list[str] = []
        self._names: dict[str, int] = {}
        self._near = NearLabels(self._names)
        self._missing: dict[str, Span] = {}
        self._grid: Grid | None = None
        self._layout = JoinedBoards({}, {})
        self._declared: dict[int, Span] = {}
        self._given_fields: dict[int, Span] = {}

    def read(self) -> MapFile:
        document = self._document
        heading = next((key for key in ("boards", "grid", "areas") if key in document), None)
        if heading is None:
            suggestion = "add `grid: {columns: 7, rows: 5}` or `areas: [north, south]`"
            raise error("missing-key", "a map needs `grid` or `areas`", document.span, suggestion)
        if heading != "areas":
            self._read_grid()
        elif missing := document.keys.get("missing"):
            message = "a map of `areas` cannot have `missing`"
            raise error("bad-value", message, missing.span, "remove one or the other")
        place_entries = self._read_areas() if "areas" in document else []
        place_entries += [self._place_entry(entry) for entry in self._entries("places")]
        edge_entries = [self._edge_entry(entry) for entry in self._entries("edges")]
        written = document.mapping("regions")
        # Rules name a region in a text, which is never folded.
        regions = {
            key.as_typed().text: list(self._places(written.scalars(name)))
            for name, key in written.keys.items()
        }
        listed = (pair for pairs, _ in edge_entries for pair in pairs)
        edges = chain(self._grid.touching() if self._grid else (), listed)
        return MapFile(
            Board(self._labels, edges, grid=self._grid, names=self._names, regions=regions),
            document.text("title"),
            document.scalar("source"),
            document.scalar("assumed"),
            document.scalar("inferred"),
            place_entries,
            edge_entries,
            self._sheets,
            self._declared | self._given_fields,
            document.keys[heading].span,
        )

    def _entries(self, key: str) -> Iterator[Mapping]:
        """Those that are written out, and one for each row of each sheet that is named."""
        for item in self._document.items(key):
            if isinstance(item, Mapping):
                yield item
            elif isinstance(item, Scalar):
                with self._report.collecting():
                    yield from self._sheet_entries(item, _SUBJECTS[key])

    def _listing(self, path: Scalar, headings: tuple[str, ...]) -> Iterator[tuple[Scalar, Mapping]]:
        if self._folder is None:
            message = f"`{path.text}` cannot be found, since this map is in no ruleset"
            raise error("missing-file", message, path.span, "put the map in a ruleset's `maps/`")
        self._sheets.append(source := self._folder.read_sheet(path.text, path.span))
        return read_listing(source, headings, self._limits, self._report)

    def _sheet_entries(self, path: Scalar, headings: tuple[str, ...]) -> Iterator[Mapping]:
        for subject, entry in self._listing(path, headings):
            key, is_one = headings[0], subject.text in self._names or "," not in subject.text
            labels = [subject] if is_one else _listed(subject)
            far = next((it for it in entry.keys if loosely(it) in END_HEADINGS.values()), "")
            if key == "between" and "/" not in subject.text and (end := entry.scalar(far)):
                end.fold()
                key, labels, entry = "along", [subject, end], _without(entry, far)
            entry.keys[key], entry.values[key] = subject, Sequence([*labels], subject.span)
            yield entry

    def _make_room(self, count: int, noun: str, span: Span) -> None:
        if self._places_before + count > self._limits.places:
            what = f"this map has {count:,} {noun}"
            if count <= self._limits.places:
                what += f", and the other maps {self._places_before:,} places"
            raise self._limits.exceeded("places", what, span)

    def _read_areas(self) -> list[tuple[list[int], Mapping]]:
        """If a sheet lists them, its other columns are their fields."""
        path = self._document.scalar("areas")
        rows = dict(self._listing(path, AREA_HEADINGS)) if path else {}
        areas = list(rows) if path else self._document.scalars("areas")
        cells, entries = {*self._names, *self._missing}, []
        if path and not areas:
            raise error("bad-value", f"`{path.text}` lists no area", path.span, "add a row")
        noun = "places" if cells else "areas"
        self._make_room(len(self._labels) + len(areas), noun, self._document.keys["areas"].span)
        for area in areas:
            if "/" in area.text:
                self._report.error("bad-value", "an area's name has no `/`", area.span, "rename it")
            elif area.text in cells:
                message = f"`{area.text}` is a label of the grid"
                self._report.error("duplicate-label", message, area.span, "rename the area")
            elif area.text in self._names:
                self._report.error(
                    "duplicate-label",
                    f"the area `{area.text}` is listed twice",
                    area.span,
                    "remove or rename one of them",
                    [(self._declared[self._names[area.text]], "it is first listed here")],
                )
            else:
                self._declared[len(self._labels)] = area.span
                if area in rows:
                    entries.append(([len(self._labels)], rows[area]))
                self._add_place([area.text])
        return entries

    def _read_grid(self) -> None:
        boards = read_boards(self._document)
        heading = self._document.keys["boards" if "boards" in self._document else "grid"]
        tiling, period = boards[0][1].tiling, boards[0][1].period
        self._make_room(sum(sheet.size for _, sheet in boards), tiling.plural, heading.span)
        layout = self._layout = lay_out(boards)
        if missing := self._document.scalars("missing"):
            cells = {name.label: cell for cell, names in layout.names.items() for name in names}
            near = NearLabels(cells, layout.prefixes)
            for label in self._spelled_out(missing):
                if label.text in cells:
                    for name in layout.names.pop(cells[label.text], []):
                        self._missing[name.label] = label.span
                else:
                    self._report_unknown(label, near)
        if not layout.names:
            span = self._document.keys["missing"].span
            raise error("bad-value", f"every {tiling.noun} is missing", span, "leave at least one")
        for names in layout.names.values():
            self._add_place([each.label for each in names])
        numbers = {cell: (first.column, first.row) for cell, (first, *_) in layout.names.items()}
        self._grid = Grid(tiling, numbers, period)
        self._near = NearLabels(self._names, layout.prefixes)

    def _add_place(self, names: list[str]) -> None:
        for name in names:
            self._names[name] = len(self._labels)
        self._labels.append(names[0])

    def _place_entry(self, entry: Mapping) -> tuple[list[int], Mapping]:
        places = self._places(entry.scalars("at"))
        for place, span in places.items():
            self._given_fields.setdefault(place, span)
        return list(places), _without(entry, "at")

    def _edge_entry(self, entry: Mapping) -> tuple[list[tuple[int, int]], Mapping]:
        if "between" not in entry and "along" not in entry:
            suggestion = "add `between: [a/b]` for single edges, or `along: [a, b, c]` for a path"
            self._report.error("missing-key", "this entry names no edge", entry.span, suggestion)
        edges = [self._edge_between(written) for written in entry.scalars("between")]
        path = entry.scalars("along")
        if "along" in entry and len(path) < 2:
            message = "`along` needs at least two places"
            self._report.error("bad-value", message, entry.keys["along"].span, "list the whole way")
        edges += [self._edge(start, end, end.span) for start, end in pairwise(path)]
        pairs = dict.fromkeys(edge for edge in edges if edge)
        return list(pairs), _without(entry, "between", "along")

    def _edge_between(self, written: Scalar) -> tuple[int, int] | None:
        start, _, end = (part.strip() for part in written.text.partition("/"))
        if not start or not end or "/" in end:
            message = f"`{written.text}` is not two places with a `/` between them"
            suggestion = "write an edge as `a/b`, or a path as `along: [a, b, c]`"
            self._report.error("bad-value", message, written.span, suggestion)
            return None
        span = written.text_span()
        start_at, end_at = written.text.find(start), written.text.rfind(end)
        return self._edge(
            replace(written, text=start, span=span.part(start_at, start_at + len(start))),
            replace(written, text=end, span=span.part(end_at, end_at + len(end))),
            written.span,
        )

    def _edge(self, start: Scalar, end: Scalar, span: Span) -> tuple[int, int] | None:
        a, b = self._place(start), self._place(end)
        if a is None or b is None:
            return None
        if a == b:
            message = f"`{start.text}` and `{end.text}` are the same place"
            self._report.error("not-adjacent", message, span, "an edge joins two places")
            return None
        grid = self._grid
        if grid and max(a, b) < len(grid.cells) and grid.distance(a, b) > 1:
            near = quoted(self._labels[place] for place in grid.neighbours(a))
            message = f"`{start.text}` and `{end.text}` are not adjacent"
            suggestion = f"`{start.text}` touches {near or 'nothing'}"
            self._report.error("not-adjacent", message, span, suggestion)
            return None
        return min(a, b), max(a, b)

    def _places(self, labels: list[Scalar]) -> dict[int, Span]:
        found: dict[int, Span] = {}
        for label in self._spelled_out(labels):
            if (place := self._place(label)) is not None:
                found.setdefault(place, label.span)
        return found

    def _spelled_out(self, labels: list[Scalar]) -> Iterator[Scalar]:
        """With each block, such as `0101..0409`, as those of its cells that are not missing."""
        for label in labels:
            first, dots, last = (part.strip() for part in label.text.partition(".."))
            if not (dots and self._layout.boards) or label.text in self._names:
                yield label
            elif block := self._layout.block(first, last):
                yield from (replace(label, text=it) for it in block if it not in self._missing)
            else:
                message = f"`{first}` and `{last}` are not two places of one board's grid"
                advice = "a block names two opposite corners, as in `0101..0409`"
                self._report.error("unknown-place", message, label.span, advice)

    def _place(self, label: Scalar) -> int | None:
        if label.delimiter:
            label = replace(label, text=self._near.in_a_sheet(label.text.lstrip("'"), label.span))
        if label.text in self._missing:
            self._report.error(
                "unknown-place",
                f"`{label.text}` is missing from this map",
                label.span,
                "remove it here or from `missing`",
                [(self._missing[label.text], "it is listed as missing here")],
            )
        elif label.text not in self._names:
            self._report_unknown(label, self._near)
        return self._names.get(label.text)

    def _report_unknown(self, label: Scalar, near: NearLabels) -> None:
        message = f"this map has no place `{label.text}`"
        self._report.error("unknown-place", message, label.span, near.suggest(label.text))


def _listed(cell: Scalar) -> list[Scalar]:
    return [replace(cell, text=text.strip()) for text in cell.text.split(",") if text.strip()]


def _without(entry: Mapping, *keys: str) -> Mapping:
    kept = [key for key in entry.keys if key not in keys]
    return Mapping(
        entry.span, {key: entry.values[key] for key in kept}, {key: entry.keys[key] for key in kept}
    )
