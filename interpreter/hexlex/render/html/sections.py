"""A section as an HTML fragment, for the book and for the workbench."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from hexlex.analysis.references import relations
from hexlex.checker import in_force
from hexlex.checker.model import Section
from hexlex.checker.tables import Entry
from hexlex.core.source import Source
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.charts import Chart
from hexlex.render.html.links import cite_with_title, section_id
from hexlex.render.html.listings import Listing, folded
from hexlex.render.html.markup import Content, Html, group, listed, separated, tag, wrap
from hexlex.render.html.prose import ProseWriter
from hexlex.render.labels import lone_call, lone_cell
from hexlex.runtime.trace.nodes import CallNode, CellNode, Node

STYLESHEET = Path(__file__).with_name("section.css")

_Related = dict[Section, dict[Section, list[str]]]  # To the other section, and how.


class Fragments:
    """The ruleset must be sound."""

    def __init__(self, ruleset: LoadedRuleset) -> None:
        self.ruleset = ruleset
        rulebook = ruleset.rulebook
        self.text = ProseWriter(rulebook.by_citation)
        self.charts: dict[Section, list[Chart]] = defaultdict(list)
        self._chart_of: dict[Entry, Chart] = {}
        for routine in rulebook.routines.values():
            for chart in (
                Chart(routine, each, self.text) for each in routine.definitions if each.table
            ):
                self.charts[chart.section].append(chart)
                self._chart_of.update(dict.fromkeys(chart.entries, chart))
        self._amends: _Related = defaultdict(dict)
        self._amended_by: _Related = defaultdict(dict)
        for each in dict.fromkeys(relations(rulebook)):
            if each.source is not each.target and each.how != "replaces the section":
                self._amends[each.source].setdefault(each.target, []).append(each.how)
                self._amended_by[each.target].setdefault(each.source, []).append(each.how)
        self._listings: dict[Source, Listing] = {}

    def prose(self, text: str) -> Html:
        return self.text.paragraphs(text)

    def listing(self, source: Source) -> Listing:
        if source not in self._listings:
            self._listings[source] = Listing(source, self.ruleset.rulebook, self.text)
        return self._listings[source]

    def cell_id(self, node: Node) -> str | None:
        """The id of the table cell that a line of a trace read."""
        entry, field = _read_by(node)
        return self._chart_of[entry].cell_id(entry, field) if entry in self._chart_of else None

    def cell_section(self, node: Node) -> Section | None:
        entry, _ = _read_by(node)
        return self._chart_of[entry].section if entry in self._chart_of else None

    def section(
        self,
        section: Section,
        lit: Collection[str] = (),
        *,
        code_open: bool = False,
        options: Collection[str] | None = None,
        more: Content = None,
    ) -> Html:
        """`lit` are the ids of cells to light, and `more` are further `reference` lines."""
        on = self.ruleset.options if options is None else options
        listing = self.listing(section.extent.source).code(section.extent, section)
        heading = tag("h3.heading", _citation_label(section), " ", section.title)
        summary = group("Code ", tag("span.where", section.heading.where))
        return tag(
            "section.section" if in_force.in_force(section, on) else "section.section.idle",
            heading,
            wrap("p.conditions", separated(self._conditions(section, on), " ")),
            wrap("div.prose", self.prose(section.prose)),
            self._status(section),
            (chart.html(set(lit)) for chart in self.charts.get(section, ())),
            wrap(
                "div.references",
                reference("Amends", self._related(self._amends.get(section, {}), section)),
                reference("Amended by", self._related(self._amended_by.get(section, {}), section)),
                more,
            ),
            folded(listing, summary, is_open=code_open),
            id=section_id(section),
        )

    def _conditions(self, section: Section, on: Collection[str]) -> Iterator[Content]:
        if section.options:
            yield ["Only ", self._option_words(section), "."]
        if section.replaces:
            yield ["Replaces ", listed(map(cite_with_title, section.replaces)), "."]
        for other in section.replaced_by:
            when = group(", ", self._option_words(other)) if other.options else None
            yield ["Replaced by ", cite_with_title(other), when, "."]
        if not in_force.in_force(section, on) and not section.options:
            yield "Not in force."

    def _option_words(self, section: Section) -> Html:
        return listed(
            group("with" if on else "without", " the option ", tag("b", self.setting(name)))
            for name, on in section.options.items()
        )

    def setting(self, setting: str) -> Content:
        """An option's name, and its value if it has one."""
        name, has_value, value = setting.partition("=")
        return [self.text.readable(name), " set to " * bool(has_value), self.text.readable(value)]

    def _status(self, section: Section) -> Html:
        if section.status == "stated":
            return group()
        label = tag("b", section.status.capitalize())
        return tag(f"p.status.is-{section.status}", label, " ", self.text.line(section.why))

    def _related(self, others: dict[Section, list[str]], home: Section) -> Html:
        def one(other: Section) -> Html:
            is_optional = other.options.items() - home.options.items()
            remark = " (optional)" if is_optional else None
            return tag("span", cite_with_title(other), remark, title=", ".join(others[other]))

        return separated(map(one, sorted(others, key=lambda each: each.bit)), "; ")


def _citation_label(section: Section) -> Html:
    """A number stands bare, as in a rulebook. A word needs brackets to part it from the title."""
    text = ", ".join(section.citations)
    if any(char.isdigit() for char in text) and not any(" " in each for each in section.citations):
        return tag("span.citation", text)
    return tag("span.citation.word", str(section))


def reference(label: str, links: Html) -> Html:
    return tag("p.reference", tag("b", label), "\xa0", links, " ") if links else links


def _read_by(node: Node) -> tuple[Entry | None, str | None]:
    """The entry, and the one field of it that was wanted."""
    if isinstance(node, CellNode):
        return node.entry, None
    node = lone_call(node) or node
    cell, selected = lone_cell(node), node.selected if isinstance(node, CallNode) else None
    return cell.entry if cell else None, selected.name if selected else None
