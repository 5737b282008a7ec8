"""Giving some places or edges a field's value, in the entries and sheets of a map.

Each is first taken out of whatever gives it that field. An entry that says more keeps the rest: it
is split if it must be. The new value then goes in a sheet that has a column for the field, or else
in the entry that gives just that value, or else in a new one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import PurePosixPath

from hexlex.authoring.editing.labels import PlaceLists
from hexlex.authoring.editing.map_facts import Spot, entries_of
from hexlex.authoring.editing.sheet_drafts import SheetDraft, fits_a_cell
from hexlex.authoring.editing.yaml_drafts import Spelled, YamlDraft, in_a_line, scalar, spelled
from hexlex.board.mapfile import AREA_HEADINGS, END_HEADINGS, MapFile
from hexlex.checker.types import Kind
from hexlex.core.diagnostics import error
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.yaml_nodes import Mapping, Scalar
from hexlex.loading.counters import given_fields

_LISTS = {"places": ("at",), "edges": ("between", "along")}
_HEADINGS = {"places": ("at", "hex", "area"), "edges": ("between", *END_HEADINGS)}
_SHEETS = (".csv", ".tsv", ".txt")
Fields = dict[str, Spelled]


@dataclass(frozen=True)
class Brush:
    """With no `value` it erases. With no `field` it makes the edges themselves, or removes them."""

    kind: Kind
    field: str | None
    value: str | None

    @property
    def part(self) -> str:
        return f"{self.kind.name.lower()}s"


def map_source(map_file: MapFile) -> Source:
    return map_file.span_of(-1).source


class Painter:
    """Paints once. `spots` are in the order drawn, and an edge's ends are too."""

    def __init__(self, map_file: MapFile, brush: Brush, spots: list[Spot], limits: Limits) -> None:
        self._map, self._board, self._brush = map_file, map_file.board, brush
        self._drawn = {tuple(sorted(each)): each for each in spots}
        self._draft = YamlDraft(map_source(map_file), limits)
        self._lists = PlaceLists(self._board, map_source(map_file), limits)
        self._served: set[Spot] = set()  # Those that have been given the value.
        self._additions: dict[str, tuple[Fields, list[Spot]]] = {}
        self._paths: list[Spelled] = []
        # Between areas an edge exists only while some entry lists it.
        entries = list(entries_of(map_file, brush.part))
        lasting = (it for it, entry in entries if not self._gives(entry) and "assumed" not in entry)
        links = {each for each in self._drawn if each[1:] and each[1] in self._board.areas}
        self._fragile = links.difference(*lasting) if brush.field else set()

    def texts(self, guesses: dict[Spot, str]) -> dict[Source, str]:
        """The new text of each file. An edge that is one of the `guesses` stays one."""
        brush, draft = self._brush, self._draft
        texts = self._paint_sheets(guesses)
        emptied = [
            index
            for index, entry in enumerate(draft.root.items(brush.part))
            if isinstance(entry, Mapping) and self._release(entry)
        ]
        if brush.value is not None:
            for spot in (each for each in self._drawn if each not in self._served):
                fields: Fields = {scalar(brush.field): scalar(brush.value)} if brush.field else {}
                why: Fields = {"assumed": scalar(guesses[spot])} if spot in guesses else {}
                self._add(fields | why, [spot])
        draft.settle()
        self._make_additions()
        if emptied:
            draft.drop_items(draft.root, brush.part, emptied)
            draft.settle()
        return texts | {map_source(self._map): draft.text}

    def _gives(self, entry: Mapping) -> bool:
        field = self._brush.field
        return field is None or field in given_fields(entry, "the map", self._brush.kind)

    def _label(self, spot: Spot) -> str:
        return "/".join(self._board.labels[each] for each in spot)

    def _spot(self, *labels: Scalar) -> Spot:
        ends = (end.strip() for each in labels for end in folded(each.text).split("/"))
        return tuple(sorted(self._board.names[end] for end in ends))

    # ---- Entries

    def _release(self, entry: Mapping) -> bool:
        """Takes the field from the spots that this entry gives it. Tells if nothing is left."""
        brush, draft, lists = self._brush, self._draft, _LISTS[self._brush.part]
        listed = [self._spot(each) for each in entry.scalars("between") if "between" in lists]
        if brush.part == "places":
            listed = [(it,) for each in entry.scalars("at") for it in self._lists.places(each)]
        path = entry.scalars("along") if "along" in lists else []
        steps = [self._spot(*each) for each in pairwise(path)]
        named = dict.fromkeys([*listed, *steps])
        hit = [each for each in named if each in self._drawn]
        if not hit or not self._gives(entry):
            return False
        fields = {scalar(it): spelled(entry.values[it]) for it in entry.keys if it not in lists}
        rest = {key: it for key, it in fields.items() if key not in (brush.field, "assumed")}
        is_stated = brush.value is not None and "assumed" not in entry
        kept = [] if is_stated else [each for each in hit if each in self._fragile]
        kept = hit if rest and brush.field else kept
        if brush.field and len(kept) == len(named):
            if brush.value is not None and is_stated:
                draft.replace(entry.values[brush.field], scalar(brush.value))
                self._served.update(hit)
            else:
                draft.drop_keys(entry, brush.field)
            return False
        self._add({key: it for key, it in fields.items() if key != brush.field}, kept)
        if len(hit) == len(named):
            return True
        if brush.part == "places":
            self._lists.take_out(draft, entry, "at", {each[0] for each in hit})
        elif listed:
            cut = (at for at, each in enumerate(listed) if each in self._drawn)
            draft.drop_items(entry, "between", cut)
        if any(each in self._drawn for each in steps):
            self._cut_path(entry, fields, [each in self._drawn for each in steps])
        return False

    def _cut_path(self, entry: Mapping, fields: Fields, are_cut: list[bool]) -> None:
        """Its first stretch stays where it is, and each other becomes an entry."""
        path, runs = entry.scalars("along"), groupby(range(len(are_cut)), are_cut.__getitem__)
        steps = [list(run) for is_cut, run in runs if not is_cut]
        first, *others = [range(run[0], run[-1] + 2) for run in steps] or [range(0)]
        self._draft.drop_items(entry, "along", (at for at in range(len(path)) if at not in first))
        self._paths += [fields | {"along": [spelled(path[at]) for at in run]} for run in others]

    def _add(self, fields: Fields, spots: Iterable[Spot]) -> None:
        self._additions.setdefault(_signature(fields), (fields, []))[1].extend(spots)

    def _make_additions(self) -> None:
        draft, part = self._draft, self._brush.part
        lists, alike, new = _LISTS[part], dict[str, Mapping](), self._paths
        for entry in (each for each in draft.root.mappings(part) if lists[0] in each):
            fields = {scalar(it): spelled(entry.values[it]) for it in entry.keys if it not in lists}
            alike[_signature(fields)] = entry
        for signature, (fields, spots) in self._additions.items():
            spots = list(dict.fromkeys(spots))
            labels: list[Spelled] = [scalar(self._label(each)) for each in sorted(spots)]
            if way := self._way(spots):
                new.append(fields | {"along": [scalar(self._label((each,))) for each in way]})
            elif labels and signature in alike:
                draft.add_items(alike[signature], lists[0], labels)
            elif labels:
                new.append(fields | {lists[0]: labels})
        draft.settle()
        if new:
            draft.add_items(draft.root, part, new)
            draft.settle()

    def _way(self, spots: list[Spot]) -> list[int]:
        """The places that they lead through, if they are edges that were drawn end to end."""
        drawn = [self._drawn[each] for each in spots]
        is_way = drawn[1:] and all(one[1:] == other[:1] for one, other in pairwise(drawn))
        return [drawn[0][0], *(each[1] for each in drawn)] if is_way else []

    # ---- Sheets

    def _paint_sheets(self, guesses: Collection[Spot]) -> dict[Source, str]:
        brush, part = self._brush, self._brush.part
        listing = self._sheets(part, _HEADINGS[part])
        sheets = listing | (self._sheets("areas", AREA_HEADINGS) if part == "places" else {})
        for spots, entry in entries_of(self._map, part):
            source, is_hit = entry.span.source, any(each in self._drawn for each in spots)
            if not is_hit or source is self._draft.source:
                continue
            if source in sheets and (
                brush.field is None or self._column(sheets[source]) is not None
            ):
                self._paint_row(sheets[source], spots, entry, guesses)
            elif self._gives(entry):
                message = f"this comes from `{source.name}`, in a way that hexlex does not write"
                advice = "change it there; only the cells of a CSV file can be drawn on"
                raise error("not-editable", message, entry.span, advice)
        for sheet in listing.values() if brush.value and self._fits() else ():
            if sheet.says_only_its_cells and (column := self._column(sheet)) is not None:
                for spot in sorted(self._drawn.keys() - self._served - {*guesses}):
                    sheet.add_row(sheet.subject(self._label(spot)) | {column: brush.value or ""})
                    self._served.add(spot)
        return {source: sheet.text for source, sheet in sheets.items()}

    def _sheets(self, key: str, headings: tuple[str, ...]) -> dict[Source, SheetDraft]:
        """The CSV files that the map names under a key."""
        paths = (each.text.replace("\\", "/") for each in self._draft.root.scalars(key))
        named = {each for each in paths if PurePosixPath(each).suffix.lower() in _SHEETS}
        return {it: SheetDraft(it, headings) for it in self._map.sheets if it.name in named}

    def _column(self, sheet: SheetDraft) -> int | None:
        field = self._brush.field
        return sheet.column(field, self._brush.kind.fields) if field else None

    def _fits(self) -> bool:
        return fits_a_cell(self._brush.value or "")

    def _paint_row(
        self, sheet: SheetDraft, spots: list[Spot], entry: Mapping, guesses: Collection[Spot]
    ) -> None:
        brush, row = self._brush, entry.span.start
        hit = [each for each in spots if each in self._drawn]
        left = ", ".join(self._label(each) for each in spots if each not in self._drawn)
        if (column := self._column(sheet)) is None:  # The edges themselves go.
            sheet.rename(row, left) if left else sheet.drop_row(row)
            return
        is_open = self._fits() and "assumed" not in entry and self._served.isdisjoint(hit)
        value = brush.value if is_open and not any(each in guesses for each in hit) else None
        if not (self._gives(entry) or (value and not left)):
            return
        if left:
            sheet.rename(row, left)
            if value or len(entry.keys) > 1 or not self._fragile.isdisjoint(hit):
                named = ", ".join(map(self._label, hit))
                sheet.add_row(sheet.texts(row) | sheet.subject(named) | {column: value or ""})
        else:
            sheet.fill(row, column, value or "")
        self._served.update(hit if value else ())


def _signature(fields: Fields) -> str:
    return in_a_line(dict(sorted(fields.items())))


def marked_text(
    map_file: MapFile, region: str, places: Collection[int], is_inside: bool, limits: Limits
) -> str:
    """The map's text with these places in a region, or out of it. An empty region goes."""
    draft, board = YamlDraft(map_source(map_file), limits), map_file.board
    regions = draft.root.mapping("regions")
    name = next((it for it, key in regions.keys.items() if key.as_typed().text == region), None)
    labels: list[Spelled] = [scalar(board.labels[each]) for each in sorted(places)]
    if name is None:
        draft.merge(draft.root, {"regions": {scalar(region): labels}})
    elif is_inside:
        draft.add_items(regions, name, labels)
    elif len(regions.keys) == 1 and len(places) == len(board.regions[region]):
        draft.drop_keys(draft.root, "regions")
    else:
        PlaceLists(board, draft.source, limits).take_out(draft, regions, name, places)
    draft.settle()
    return draft.text
