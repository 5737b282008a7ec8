"""A trace as nested lists. What a terminal would leave closed is here too, folded away."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from hexlex.checker.model import Section
from hexlex.render.html.links import to_section
from hexlex.render.html.markup import Content, Html, group, tag
from hexlex.render.html.sections import Fragments
from hexlex.render.labels import is_a_bar, label_of
from hexlex.render.outline import Display, Item, gather_tests, outline, unfold
from hexlex.runtime.trace.nodes import (
    HAPPENINGS,
    AnswerNode,
    ChangeNode,
    Node,
    NoteNode,
    OfferNode,
    PeriodNode,
    SearchNode,
    TestsNode,
    VictoryNode,
    WhenNode,
)

_LONGEST_LINE = 240
_LONGEST_FIRST_LEVEL = 60
_EVENTS = (AnswerNode, ChangeNode, NoteNode, PeriodNode, VictoryNode)
_FOLDED_STORY = 120
_NEVER_FOLDED = (SearchNode, TestsNode)
_FEWEST_UNTOLD, _MOST_TOLD = 4, 200


class Trace:
    def __init__(
        self, node: Node, lines: int, folded: int, sought: frozenset[str] = frozenset()
    ) -> None:
        """About `lines` are open, and `folded` more can be opened."""
        self.root = outline(node, Display())
        gather_tests(self.root)
        if lines > 1:
            first_level = min(len(self.root.children) + 1, _LONGEST_FIRST_LEVEL)
            unfold(self.root, Display(lines=max(lines, first_level), sought=sought))
        self._folded = self._choose_folded(folded)

    def open_items(self) -> Iterator[Item]:
        waiting = [self.root]
        while waiting:
            yield (item := waiting.pop())
            waiting += reversed(item.children[: item.shown])

    def course(self) -> Html:
        """Every die, draw and decision, if many are folded away: paper cannot be unfolded."""
        seen = {each.node for each in self.open_items()}
        if len(self._untold(seen)) < _FEWEST_UNTOLD:
            return group()
        told = [_shortened(label_of(each)[0]) for each in self._untold(set())]
        more = f"; and {len(told) - _MOST_TOLD:,} more" if told[_MOST_TOLD:] else ""
        return group(tag("b", "In order"), " ", "; ".join(told[:_MOST_TOLD]), more, ".")

    def _untold(self, seen: set[Node]) -> list[Node]:
        """An action that was chosen is told by its own line, which comes next."""
        return [
            node
            for node, following in pairwise([*self.root.node.walk(), None])
            if isinstance(node, AnswerNode)
            and node not in seen
            and not (isinstance(node, OfferNode) and following in seen)
        ]

    def _choose_folded(self, room: int) -> set[Item]:
        """What happened, then how it was worked out, shallow before deep. Never a whole search."""
        waiting = deque(each for each in self.open_items() if not each.shown)
        chosen = set()
        rooms = {True: _FOLDED_STORY, False: room}
        while waiting:
            item = waiting.popleft()
            is_story = isinstance(item.node, HAPPENINGS)
            if 0 < len(item.children) <= rooms[is_story] and not isinstance(
                item.node, _NEVER_FOLDED
            ):
                rooms[is_story] -= len(item.children)
                chosen.add(item)
                waiting += item.children
        return chosen

    def html(self, fragments: Fragments, *, is_main: bool) -> Html:
        return tag(
            "ul.trace.main" if is_main else "ul.trace", self._item(self.root, None, fragments)
        )

    def _item(self, item: Item, above: Section | None, fragments: Fragments) -> Html:
        children = item.children if item in self._folded else item.children[: item.shown]
        is_cut = (
            not children
            and not isinstance(item.node, _NEVER_FOLDED)
            and any(not isinstance(each.node, WhenNode) for each in item.children)
        )
        words = tag(
            "span.step", _words(item, fragments), tag("small", "\u2026") if is_cut else None
        )
        line = group(words, _citation(item, above))
        if not children:
            return tag("li", tag("div", line))
        hidden = len(item.children) - len(children) + item.dropped
        below = tag(
            "ul",
            tag("li.more", f"\u2026 {item.earlier:,} before") if item.earlier else None,
            (self._item(each, item.section or above, fragments) for each in children),
            tag("li.more", f"\u2026 and {hidden:,} more") if hidden else None,
        )
        return tag("li", tag("details", tag("summary", line), below, open=bool(item.shown)))


def _words(item: Item, fragments: Fragments) -> Iterator[Content]:
    cell = fragments.cell_id(item.node)
    fact: Content = _shortened(item.fact)
    if cell:
        fact = tag("a.cell", fact, href=f"#{cell}")
    if is_a_bar(item.node):
        fact = tag("span.bar", fact)
    elif isinstance(item.node, _EVENTS):
        fact = tag(f"span.is-{item.node.kind}", fact)
    yield fact
    if item.assumed:
        yield [" ", tag("span.assumed", "assumed")]
    times = f"({item.times} times)" if item.times > 1 else ""
    if remark := " ".join(filter(None, [_shortened(item.remark), times])):
        yield [" ", tag("small", remark)]


def _citation(item: Item, above: Section | None) -> Html:
    section = item.section
    if section is None or section is above:
        return group()
    title = tag("i", f" {section.title}") if section.title else None
    status = None if section.status == "stated" else tag("i", f" ({section.status})")
    selector = "a.cite.is-assumed" if section.status == "assumed" else "a.cite"
    return group(" ", to_section(section, str(section), title, status, selector=selector))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "\u2026"
