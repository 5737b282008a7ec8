"""Areas, their links and where they lie, as the text of a map file and of its style."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.map_text import Imported, flow_mapping, listed, type_name
from hexlex.authoring.maps.names import as_name
from hexlex.authoring.starter import yaml_text
from hexlex.board.mapfile import read_map
from hexlex.core.source import Source
from hexlex.files.printed import printed_truth
from hexlex.style.outlines import encloses, roomy_point

Pixel = tuple[int, int]
Values = dict[str, str]

_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})")
_OUR_KEYS = ("at", "between", "along")
_MOST_MEMBERS = 40


@dataclass(frozen=True)
class Picture:
    data: bytes
    suffix: str
    size: Pixel


@dataclass
class Plan:
    """Areas and links have their fields as the source spells them. `grid` holds a map's keys."""

    areas: dict[str, Values] = field(default_factory=dict)
    links: dict[tuple[str, str], Values] = field(default_factory=dict)
    positions: dict[str, Pixel] = field(default_factory=dict)
    outlines: dict[str, list[Pixel]] = field(default_factory=dict)
    regions: dict[str, list[str]] = field(default_factory=dict)
    grid: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    picture: Picture | None = None
    _uses: Counter[str] = field(default_factory=Counter)
    _spots: set[Pixel] = field(default_factory=set)

    def add_area(self, title: str, values: Values) -> str:
        """Gives its label. Areas of one title are numbered."""
        label = stem = title if title.isascii() and title.isdigit() else as_name(title) or "area"
        while label in self.areas:
            self._uses[stem] += 1
            label = f"{stem}_{self._uses[stem] + 1}"
        self.areas[label] = values
        return label

    def place(self, label: str, at: Pixel | None, ring: list[Pixel] | None = None) -> None:
        """A style takes no outline without an inside, and no position outside it or given twice."""
        if ring and len(ring) > 2 and roomy_point(ring):
            self.outlines[label] = ring
            at = at if at and encloses(ring, at) else None
        if at and at not in self._spots:
            self._spots.add(at)
            self.positions[label] = at


def write_plan(plan: Plan, job: MapImport, name: str) -> Imported:
    """`name` is the map's, which its style needs."""
    lines = [f"source: {yaml_text('Imported from ' + Path(job.source.name).name)}"]
    lines += [f"grid: {flow_mapping(plan.grid)}"] * bool(plan.grid)
    lines += listed("missing", plan.missing, "") if plan.missing else ()
    lines += listed("areas", list(plan.areas), "") if plan.areas else ()
    places = _Fields(plan.areas)
    edges = _Fields({f"{a}/{b}": values for (a, b), values in plan.links.items()})
    lines += ["places:", *places.entries("at")] * bool(places.columns)
    if plan.links:
        first, *rest = listed("between", [f"{a}/{b}" for a, b in plan.links], "    ")
        lines += ["edges:", f"  - {first.lstrip()}", *rest, *edges.entries("between")]
    lines += ["regions:"] * bool(plan.regions)
    for region, labels in plan.regions.items():
        lines += listed(yaml_text(region), labels, "  ")
    text = "\n".join(lines) + "\n"
    board = read_map(Source("the imported map", text), job.limits).board
    enums = dict(places.enums() | edges.enums())
    needs = [f"enum {enum} = {', '.join(members)}" for enum, members in enums.items()]
    return Imported(
        text,
        hexes=len(board.labels) - len(plan.areas),
        missing=len(plan.missing),
        grid=flow_mapping(plan.grid) if plan.grid else "",
        fields={
            key: dict(Counter(it.values()).most_common()) for key, it in places.columns.items()
        },
        needs=[*needs, *places.declared("Place"), *edges.declared("Edge")],
        areas=len(plan.areas),
        edges=len(plan.links),
        style="".join(f"{line}\n" for line in _style(plan, name)),
        pictures={name + plan.picture.suffix: plan.picture.data} if plan.picture else {},
    )


class _Fields:
    """The fields of some places or edges, each typed by the values that it has."""

    def __init__(self, things: dict[str, Values]) -> None:
        self._count = len(things)
        self.columns: dict[str, Values] = {}
        for label, values in things.items():
            for heading, value in values.items():
                key = as_name(heading) or "field"
                self.columns.setdefault(key + "_" * (key in _OUR_KEYS), {})[label] = value
        self._types = {key: _type_of(key, it.values()) for key, it in self.columns.items()}
        for key, column in self.columns.items():
            if self._types[key] == "bool":
                column |= {at: str(printed_truth(it)).lower() for at, it in column.items()}
            elif self._types[key] not in ("int", "text"):
                column |= {at: as_name(it) for at, it in column.items()}

    def entries(self, subject: str) -> Iterator[str]:
        for key, column in self.columns.items():
            by_value: dict[str, list[str]] = {}
            for label, value in column.items():
                by_value.setdefault(value, []).append(label)
            for value, labels in by_value.items():
                is_bare = self._types[key] in ("bool", "int")
                yield f"  - {yaml_text(key)}: {value if is_bare else yaml_text(value)}"
                yield from listed(subject, labels, "    ")

    def enums(self) -> dict[str, list[str]]:
        return {
            type_: list(dict.fromkeys(self.columns[key].values()))
            for key, type_ in self._types.items()
            if type_ not in ("bool", "int", "text") and key != "assumed"
        }

    def declared(self, kind: str) -> Iterator[str]:
        types = {key: type_ for key, type_ in self._types.items() if key != "assumed"}
        yield from [f"kind {kind}:"] * bool(types)
        for key, type_ in types.items():
            nothing = {"bool": " = false", "int": " = 0", "text": ' = ""'}.get(type_, "?")
            yield f"    {key}: {type_}" + nothing * (len(self.columns[key]) < self._count)


def _type_of(key: str, values: Iterable[str]) -> str:
    uses = Counter(values)
    if key == "assumed":
        return "text"
    if all(map(_WHOLE.fullmatch, uses)):
        return "int"
    if all(printed_truth(value) is not None for value in uses):
        return "bool"
    are_words = all(re.fullmatch(r"[^\W\d][\w ]{0,30}", value) for value in uses)
    stay_apart = len(set(map(as_name, uses))) == len(uses) <= _MOST_MEMBERS
    return type_name(key) if are_words and stay_apart and uses.total() > len(uses) else "text"


def _style(plan: Plan, name: str) -> Iterator[str]:
    if not plan.picture and not plan.outlines and not plan.positions.keys() & plan.areas.keys():
        return
    yield from ("maps:", f"  {yaml_text(name)}:")
    if picture := plan.picture:
        image = yaml_text(name + picture.suffix)
        yield f"    background: {{image: {image}, size: {list(picture.size)}}}"
    yield from ["    positions:"] * bool(plan.positions)
    yield from (f"      {yaml_text(label)}: {list(at)}" for label, at in plan.positions.items())
    yield from ["    outlines:"] * bool(plan.outlines)
    for label, ring in plan.outlines.items():
        yield from listed(yaml_text(label), [f"[{x},{y}]" for x, y in ring], "      ", str)
