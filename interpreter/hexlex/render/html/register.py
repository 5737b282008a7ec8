"""All that a ruleset does not have from its source: what is assumed, inferred or unknown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from hexlex.checker import ir
from hexlex.checker.types import Kind
from hexlex.core.wording import counted, joined
from hexlex.files.yaml_nodes import Mapping, Scalar
from hexlex.loading.counters import Counters, Given, given_fields
from hexlex.loading.position import Position
from hexlex.render.html.charts import Chart
from hexlex.render.html.components import read_datum
from hexlex.render.html.links import cite, cite_with_title
from hexlex.render.html.markup import Content, Html, group, listed, separated, tag
from hexlex.render.html.sections import Fragments

_MOST_PLACES, _MOST_ROWS_UNFOLDED = 40, 4
_PARTS = ("Rules", "Tables", "Counters", "Maps", "Set-ups")


@dataclass
class Register:
    """The things of one status, by part of the ruleset and then by their reason."""

    things: dict[str, dict[str, dict[Html, None]]] = field(
        default_factory=lambda: {part: defaultdict(dict) for part in _PARTS}
    )

    def add(self, part: str, why: str, *what: Content) -> None:
        self.things[part][" ".join(why.split())][group(what)] = None

    def __bool__(self) -> bool:
        return any(self.things.values())

    def html(self, fragments: Fragments) -> Html:
        return tag(
            "table.register",
            (
                tag(
                    "tbody",
                    tag("tr", tag("th", part, colspan=2, scope="rowgroup")),
                    (_row(things, fragments.text.line(why)) for why, things in reasons.items()),
                )
                for part, reasons in self.things.items()
                if reasons
            ),
        )


def _row(things: Iterable[Html], why: Html) -> Html:
    what = tag("td", (tag("div", each) for each in things), colspan=None if why else 2)
    return tag("tr", what, tag("td", why) if why else None)


class Registers:
    def __init__(self, fragments: Fragments, positions: dict[str, Position]) -> None:
        """`positions` are those of the scenarios and the examples, under what to call them."""
        self._ruleset = ruleset = fragments.ruleset
        self._text = fragments.text
        self.by_status = {status: Register() for status in ("assumed", "inferred", "unknown")}
        for section in ruleset.rulebook.sections:
            if section.status != "stated":
                self.by_status[section.status].add("Rules", section.why, cite_with_title(section))
            for chart in fragments.charts.get(section, ()):
                self._add_chart(chart)
        self._add_silences()
        counters = ruleset.setups.counters
        self._add_counters(counters)
        for name in ruleset.files.maps:
            self._add_map(name)
        for name, position in positions.items():
            self._add_position(name, position)

    def _add_chart(self, chart: Chart) -> None:
        """Cells are named by row, and by column too unless they fill the row."""
        groups: dict[tuple[bool, str], dict[str, list[tuple[str, str]]]] = {}
        for doubt, row, column, cell_id in chart.doubts():
            rows = groups.setdefault((doubt.known, chart.reason(doubt)), {})
            rows.setdefault(row, []).append((column, cell_id))
        for (known, why), rows in groups.items():
            places = (
                group(
                    tag("a.cell", row, href=f"#{cells[0][1]}"),
                    f" ({', '.join(at for at, _ in cells)})"
                    * (len(cells) < len(chart.text.columns)),
                )
                for row, cells in rows.items()
            )
            which = tag("small", "rows " if len(rows) > 1 else "row ", separated(places, "; "))
            if len(rows) > _MOST_ROWS_UNFOLDED:
                count = counted(sum(map(len, rows.values())), "cell")
                which = tag("details", tag("summary", count), which)
            title = tag("a.cite", chart.title, href=f"#{chart.id}")
            what = title, " in ", cite(chart.section), ", ", which
            self.by_status["assumed" if known else "unknown"].add("Tables", why, what)

    def _add_silences(self) -> None:
        for passage in sorted(self._ruleset.rulebook.passages(), key=lambda each: each.section.bit):
            for node in ir.walk(passage.code()):
                if isinstance(node, ir.Builtin) and node.name == "unknown":
                    what = node.arguments[0].span.one_line.strip('"')
                    why = what[:1].upper() + what[1:]
                    self.by_status["unknown"].add("Rules", why, cite_with_title(passage.section))

    def _add_counters(self, counters: Counters) -> None:
        """A counter with no kind is listed through those that start from it."""
        wholly: dict[str, dict[str, None]] = defaultdict(dict)
        for counter in counters.by_name.values():
            for _, entry in counter.entries:
                if "assumed" in entry:
                    wholly[entry.text("assumed")][counter.name] = None
            if counters.has_kind(counter):
                kind, fields = counters.resolve(counter)
                self._add_fields("Counters", f"`{counter.name}`", kind, fields.values())
        for why, names in wholly.items():
            self.by_status["assumed"].add("Counters", why, listed(tag("code", n) for n in names))

    def _add_map(self, name: str) -> None:
        found, rulebook = self._ruleset.atlas[name], self._ruleset.rulebook
        for status, mark in (("assumed", found.assumed), ("inferred", found.inferred)):
            if mark:
                self._add(status, "Maps", mark.text, f"The map `{name}`")
        labels = found.board.labels
        for places, entry in found.place_entries:
            where = joined((labels[each] for each in places), most=_MOST_PLACES)
            self._add_entry("Maps", f"`{name}` at {where}", rulebook.place, entry)
        for pairs, entry in found.edge_entries:
            where = joined((f"{labels[a]}/{labels[b]}" for a, b in pairs), most=_MOST_PLACES)
            self._add_entry("Maps", f"`{name}` at {where}", rulebook.edge, entry)

    def _add_position(self, name: str, position: Position) -> None:
        """What its own file says, apart from the scenario that it starts from."""
        document, world = position.layers[-1], position.world
        if "assumed" in document:
            self._add("assumed", "Set-ups", document.text("assumed"), name)
        pieces = document.mapping("pieces")
        for key in pieces.keys:
            piece = world.groups[key][0] if world.groups.get(key) else world.pieces.get(key)
            if piece:
                self._add_entry(
                    "Set-ups", f"{name}, `{key}`", world.kind_of[piece], pieces.mapping(key)
                )
        for part, kind in ("places", world.rulebook.place), ("edges", world.rulebook.edge):
            for key in (entries := document.mapping(part)).keys:
                self._add_entry("Set-ups", f"{name}, at {key}", kind, entries.mapping(key))

    def _add_entry(self, part: str, name: str, kind: Kind, entry: Mapping) -> None:
        fields = given_fields(entry, name, kind)
        if "assumed" in entry:
            names = ", ".join(each for each in fields if each in kind.fields)
            self._add("assumed", part, entry.text("assumed"), f"{name}: {names}".rstrip(": "))
        self._add_fields(part, name, kind, fields.values())

    def _add_fields(self, part: str, name: str, kind: Kind, fields: Iterable[Given]) -> None:
        """Those whose own value has a question mark."""
        marked: dict[str, list[str]] = defaultdict(list)
        for given in fields:
            if isinstance(given.value, Scalar) and given.value.text.endswith("?"):
                datum = read_datum(kind, given)
                value = f" {datum.text}" if datum.status == "assumed" else ""
                marked[datum.status].append(given.key.text + value)
        for status in marked.keys() - {"stated"}:
            self._add(status, part, "", f"{name}: {', '.join(marked[status])}")

    def _add(self, status: str, part: str, why: str, what: str) -> None:
        self.by_status[status].add(part, why, self._text.line(what))
