"""A trace as lines of text, and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from hexlex.checker.model import Section
from hexlex.render.labels import is_a_bar, shorter_facts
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
_ROOM_FOR_A_LABEL, _NARROWEST, _SHORTEST_REMARK = 40, 16, 8
_MOST_CONTINUED = 8


@dataclass
class _Row:
    """One line of the tree. Its `fact` is never cut; its `remark` may be."""

    branch: str
    fact: Text
    remark: Text = field(default_factory=Text)
    margin: str = ""  # What stands before the lines that continue it.
    section: Section | None = None
    node: Node | None = None
    guess: Text = field(default_factory=Text)  # The mark of an assumed value.
    flags: Text = field(default_factory=Text)  # Always shown, at the end.

    @property
    def label(self) -> Text:
        return Text.assemble((self.branch, "dim"), self.fact, self.guess, self.remark, self.flags)


def citation_text(section: Section, width: int | None = None) -> Text:
    """To fit a width, the title gives way."""
    status = "" if section.status == "stated" else f" ({section.status})"
    title = Text(f" {section.title}".rstrip())
    if width is not None:
        room = width - cell_len(f"{section}{status}")
        title = title if room >= min(title.cell_len, _SHORTEST_REMARK) else Text()
        title.truncate(max(room, 1), overflow="ellipsis")
    return Text.assemble((str(section), "cyan"), title, (status, "yellow"))


def trace_lines(trace: Node, display: Display, told: set[Section] | None = None) -> list[Text]:
    """`told` holds the sections whose prose has been shown already."""
    root = outline(trace, display)
    if display.depth is None and not display.full:
        gather_tests(root)
    unfold(root, display)
    rows = list(_rows(root, None, "", ""))
    width = None if display.full else display.width
    column = _citations_column(rows, width)
    told = set() if told is None else told
    lines = []
    for row in rows:
        lines += _fitted(row, column, width)
        if display.prose and row.section and row.section not in told:
            told.add(row.section)
            room = max(display.width - len(row.margin) - 2, _NARROWEST)
            for part in broken(row.section.prose, room):
                lines.append(Text.assemble((row.margin, "dim"), ("> " + part, "italic")))
    return lines


def _citations_column(rows: list[_Row], width: int | None) -> int:
    """Just past the labels that are cited, unless that leaves the citations too little room."""
    column = max(each.label.cell_len for each in rows if each.section or each is rows[0]) + 2
    if width is None:
        return column
    longest = max(
        (citation_text(each.section).cell_len for each in rows if each.section), default=0
    )
    return min(column, max(width - longest, min(_ROOM_FOR_A_LABEL, width // 2) + 2))


def _fitted(row: _Row, column: int, width: int | None) -> list[Text]:
    """The remark gives way first, then the arguments, then the section's title.

    A value or a citation never does: what still does not fit goes on to further lines.
    """
    lines = [row.label]
    if width is not None:
        limit = width - (citation_text(row.section, 0).cell_len + 2 if row.section else 0)
        wanted = min(max(column - 2, len(row.branch) + _NARROWEST), limit) if row.section else limit
        lines = _broken(_shortened(row, wanted), max(limit, len(row.branch) + _NARROWEST))
    if row.section:
        first = lines[0]
        latest = column if width is None else width - citation_text(row.section, 0).cell_len
        first.pad_right(max(min(column, latest) - first.cell_len, 2))
        first.append_text(citation_text(row.section, width and width - first.cell_len))
    return lines


def _shortened(row: _Row, room: int) -> _Row:
    if row.label.cell_len <= room:
        return row
    row = replace(row, remark=row.remark.copy())
    left = room - (row.label.cell_len - row.remark.cell_len)
    if left >= _SHORTEST_REMARK:
        row.remark.truncate(left, overflow="ellipsis")
        return row
    row.remark = Text()
    for fact in shorter_facts(row.node) if row.node else ():
        if row.label.cell_len <= room:
            break
        row.fact = Text(fact, row.fact.style)
    return row


def _broken(row: _Row, room: int) -> list[Text]:
    if row.label.cell_len <= room:
        return [row.label]
    margin = row.margin.ljust(len(row.branch) + 2)
    first, *others = broken(row.fact.plain + row.guess.plain + row.flags.plain, room - len(margin))
    if others[_MOST_CONTINUED:]:
        others[_MOST_CONTINUED:] = ["... (`--full` shows the rest)"]
    starts = [row.branch, *[margin] * len(others)]
    return [
        Text.assemble((start, "dim"), (text, row.fact.style))
        for start, text in zip(starts, [first, *others], strict=True)
    ]


def _rows(item: Item, above: Section | None, branch: str, margin: str) -> Iterator[_Row]:
    style = _STYLES.get(type(item.node), "" if branch else "bold")
    row = _Row(branch, Text(item.fact, "red" if is_a_bar(item.node) else style), node=item.node)
    row.margin = margin + ("│  " if item.shown else "")
    row.section = item.section if item.section is not above else None
    if item.assumed:
        row.guess.append(" (assumed)", "yellow")
    if item.remark:
        row.remark.append(f"  {item.remark}", "dim")
    if item.times > 1:
        row.flags.append(f"  ({item.times} times)", "dim")
    if not item.shown and any(not isinstance(each.node, nodes.WhenNode) for each in item.children):
        row.flags.append("  ...", "dim")
    yield row
    hidden = len(item.children) - item.shown + item.dropped if item.shown else 0
    if item.earlier:
        yield _Row(f"{margin}├─ ", Text(f"... {item.earlier:,} before", "dim"))
    for index, child in enumerate(item.children[: item.shown], 1):
        last = index == item.shown and not hidden
        yield from _rows(
            child,
            item.section or above,
            margin + ("└─ " if last else "├─ "),
            margin + ("   " if last else "│  "),
        )
    if hidden:
        yield _Row(f"{margin}└─ ", Text(f"... and {hidden:,} more", "dim"))


def trace_json(trace: Node, display: Display) -> dict[str, Any]:
    """The whole tree, or `depth` levels of it. A search is opened only on request."""
    root = outline(trace, display)
    if display.depth is None:
        for item in root.walk():
            stays_shut = isinstance(item.node, nodes.SearchNode) and item is not root
            item.shown = 0 if stays_shut else len(item.children)
    unfold(
        root, display if display.depth is not None or display.full else Display(0, display.opened)
    )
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
