"""A trace as lines of text, and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from hexlex.checker.model import Section
from hexlex.render.labels import is_a_bar
from hexlex.render.outline import Display, Item, gather_tests, outline, unfold, value_read
from hexlex.render.paragraphs import broken
from hexlex.runtime.plain import json_value
from hexlex.runtime.trace import Node, nodes

_STYLES: dict[type[Node], str] = {
    nodes.RollNode: "magenta",
    nodes.DrawNode: "magenta",
    nodes.ChoiceNode: "magenta",
    nodes.ChangeNode: "green",
    nodes.NoteNode: "italic",
    nodes.SkippedNode: "dim",
    nodes.PeriodNode: "bold",
    nodes.VictoryNode: "bold",
}
_NARROWEST_LABEL = 40


@dataclass
class _Row:
    label: Text
    citation: Text
    margin: str
    section: Section | None
    both_ends_matter: bool = False


def citation_text(section: Section, width: int | None = None) -> Text:
    """To fit a width, the title gives way."""
    status = "" if section.status == "stated" else f" ({section.status})"
    title = Text(f" {section.title}".rstrip())
    if width is not None:
        title.truncate(max(width - cell_len(f"{section}{status}"), 1), overflow="ellipsis")
    return Text.assemble((str(section), "cyan"), title, (status, "yellow"))


def trace_lines(trace: Node, view: Display, told: set[Section] | None = None) -> list[Text]:
    """`told` holds the sections whose prose has been shown already."""
    root = outline(trace, view)
    if view.depth is None and not view.full:
        gather_tests(root)
    unfold(root, view)
    rows = list(_rows(root, None, "", ""))
    if not view.full:
        for row in rows:
            _shorten_citation(row, view.width)
    citations = max(cell_len(row.citation.plain) for row in rows)
    room = max(view.width - citations - 2, _NARROWEST_LABEL)
    aligned = (row for row in rows if row.citation.plain or row is rows[0])
    column = min(max(cell_len(row.label.plain) for row in aligned), room) + 2
    told = set() if told is None else told
    lines = []
    for row in rows:
        line = row.label
        if not view.full:
            line = _shortened_label(row, room if row.citation.plain else view.width)
        if row.citation.plain:
            line.append(" " * max(column - cell_len(line.plain), 2))
            line.append_text(row.citation)
        lines.append(line)
        if view.prose and row.section and row.section not in told:
            told.add(row.section)
            width = max(view.width - len(row.margin) - 2, _NARROWEST_LABEL)
            for part in broken(row.section.prose, width):
                lines.append(Text.assemble((row.margin, "dim"), ("> " + part, "italic")))
    return lines


def _shorten_citation(row: _Row, width: int) -> None:
    if row.section:
        taken = min(cell_len(row.label.plain), len(row.margin) + _NARROWEST_LABEL)
        row.citation = citation_text(row.section, width - max(taken, _NARROWEST_LABEL) - 2)


def _shortened_label(row: _Row, room: int) -> Text:
    label, width = row.label, max(room, len(row.margin) + _NARROWEST_LABEL)
    if row.both_ends_matter and len(label) > width:
        head = width * 3 // 5
        tail = width - head - 1
        label = Text.assemble(label[:head], "…", label[-tail:])
    label.truncate(width, overflow="ellipsis")
    return label


def _rows(item: Item, above: Section | None, branch: str, margin: str) -> Iterator[_Row]:
    style = _STYLES.get(type(item.node), "" if branch else "bold")
    label = Text.assemble((branch, "dim"), (item.fact, "red" if is_a_bar(item.node) else style))
    if item.assumed:
        label.append(" (assumed)", "yellow")
    if item.remark:
        label.append(f"  {item.remark}", "dim")
    if item.times > 1:
        label.append(f"  ({item.times} times)", "dim")
    if not item.shown and any(not isinstance(each.node, nodes.WhenNode) for each in item.children):
        label.append("  ...", "dim")
    section = item.section if item.section is not above else None
    yield _Row(
        label,
        citation_text(section) if section else Text(),
        margin + ("│  " if item.shown else ""),
        section,
        isinstance(item.node, nodes.MeasureNode),
    )
    hidden = len(item.children) - item.shown + item.dropped if item.shown else 0
    if item.earlier:
        yield _Row(Text(f"{margin}├─ ... {item.earlier:,} before", "dim"), Text(), margin, None)
    for index, child in enumerate(item.children[: item.shown], 1):
        last = index == item.shown and not hidden
        yield from _rows(
            child,
            item.section or above,
            margin + ("└─ " if last else "├─ "),
            margin + ("   " if last else "│  "),
        )
    if hidden:
        yield _Row(Text(f"{margin}└─ ... and {hidden:,} more", "dim"), Text(), margin, None)


def trace_json(trace: Node, view: Display) -> dict[str, Any]:
    """The whole tree, or `depth` levels of it. A search is opened only on request."""
    root = outline(trace, view)
    if view.depth is None:
        for item in root.walk():
            stays_shut = isinstance(item.node, nodes.SearchNode) and item is not root
            item.shown = 0 if stays_shut else len(item.children)
    unfold(root, view if view.depth is not None or view.full else Display(0, view.opened))
    return _item_json(root)


def _item_json(item: Item) -> dict[str, Any]:
    node, section = item.node, item.section
    has_value = not (
        isinstance(node, nodes.SkippedNode | nodes.StatementNode | nodes.PeriodNode)
        or (isinstance(node, nodes.AppliedNode) and node.untried)
    )
    found = {
        "kind": node.kind,
        "name": node.name,
        "text": "  ".join(filter(None, [item.fact, item.remark])),
        "value": json_value(value_read(node)) if has_value else None,
        "citation": section.citation if section else None,
        "assumed": item.assumed or bool(section and section.status == "assumed"),
        "file": node.span.source.name,
        "line": node.span.line,
    }
    if isinstance(node, nodes.CallNode | nodes.MeasureNode):
        found["arguments"] = json_value(node.inputs)
    if item.times > 1:
        found["times"] = item.times
    if item.repeats:
        found["repeat"] = True
    return found | {"children": [_item_json(child) for child in item.children[: item.shown]]}
