"""The trace: flat events while the machine runs, made a tree when someone reads it.

An event is `(site, arguments)` to open a node, `(None, value)` to close one, or
`(site, arguments, value)` for a node without children.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, TypeAlias

from hexlex.checker.model import Amendment, Section
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.runtime.state import State

Event: TypeAlias = tuple[Any, ...]
UNFINISHED: Final = object()
CALLS: Final = ("rule", "table", "procedure", "action")
ANSWERS: Final = ("roll", "draw", "choice", "offer")
HAPPENINGS: Final = ("procedure", "action", "period", "statement", "before", "after", "instead of")


@dataclass(frozen=True, eq=False)
class Site:
    """A point in the rules that can appear in a trace or an error."""

    kind: str
    name: str
    span: Span
    section: Section | None = None
    subject: Any = None


class SetAside(NamedTuple):
    """What the test of an amendment closes with, when others prevail over it."""

    by: tuple[Amendment, ...]
    mattered: bool  # It would otherwise have applied.


@dataclass(eq=False)
class Node:
    site: Site
    arguments: tuple[Value, ...] = ()
    value: Value = UNFINISHED
    children: list[Node] = field(default_factory=list)
    start: int = 0  # How many events had happened before it.
    end: int = 0  # How many events had happened when it closed.
    assumed: bool = False  # Its value is an assumed cell.
    held: Span | None = None  # Of a condition that is `a or b`, the part that made it true.
    untried: bool = False  # An amendment or a trigger that an error kept from taking effect.
    selected: tuple[str, Value] | None = None  # The one field of its record that was read.
    audience: frozenset[Value] | None = None  # The players who may see it; None is everyone.

    @property
    def kind(self) -> str:
        return self.site.kind

    @property
    def finished(self) -> bool:
        return self.value is not UNFINISHED

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)


def state_after(start: State, events: Iterable[Event]) -> State:
    """Makes the changes that the events tell of again, on a copy of the state before them."""
    state = start.copy()
    for site, *details in events:
        if site and site.kind == "change":
            state.write(site.subject, details[0][0], details[1])
        elif site and site.kind == "period":
            state.begin(site.name, details[0][0])
        elif site and site.kind == "reset":
            state.end()
    return state


def build_tree(events: Sequence[Event], start: int = 0) -> list[Node]:
    """Nodes that were still open when the events stopped are left unfinished."""
    roots: list[Node] = []
    open_nodes: list[Node] = []
    for index in range(start, len(events)):
        site, *rest = events[index]
        if site is None:
            if open_nodes:
                node = open_nodes.pop()
                node.value, node.end = rest[0], index + 1
                _tidy(node)
            continue
        node = Node(site, *rest)
        node.start, node.end = index, index + 1
        siblings = open_nodes[-1].children if open_nodes else roots
        if not _annotates(node, open_nodes[-1] if open_nodes else None, siblings):
            siblings.append(node)
        if len(rest) == 1:
            open_nodes.append(node)
    for node in reversed(open_nodes):
        node.end = len(events)
        _tidy(node)
    if not roots:
        return []
    _tidy(holder := Node(roots[0].site, children=roots))
    return holder.children


def _annotates(node: Node, parent: Node | None, siblings: list[Node]) -> bool:
    """Folds an event that only says more about a node into that node."""
    if node.kind == "held" and parent:
        parent.held = node.site.span
    elif node.kind == "field":
        siblings[-1].selected = node.site.name, node.value
        siblings[-1].assumed |= node.arguments[0]
    elif node.kind == "assumption" and siblings and siblings[-1].kind == "cell" and parent:
        siblings[-1].assumed = parent.assumed = True
    else:
        return False
    return True


def _tidy(parent: Node) -> None:
    """Joins the test of each amendment and trigger to its effect, as one node."""
    effects = {child.site.subject: child for child in parent.children if child.kind == "effect"}
    tests = {child.site.subject: child for child in parent.children if child.kind == "test"}
    if not tests and not effects:
        return
    children = []
    for child in parent.children:
        if child.kind in ("effect", "test", "base"):
            child.arguments = parent.arguments
        if child.kind == "effect":
            test = tests.get(child.site.subject)
            child.site = _as(child.site, child.site.name)
            child.children[:0] = [_condition(test)] if test and test.children else []
        elif child.kind == "test":
            if child.site.subject in effects:
                continue
            applied = child.value is True or not child.finished
            child.site = _as(child.site, child.site.name if applied else "skipped")
            child.untried = not child.finished or child.kind in ("override", "by", "to")
        children.append(child)
    amended = any(child.kind in ("override", "by", "to") for child in children)
    parent.children = []
    for child in sorted(children, key=lambda each: each.kind != "base"):
        if child.kind == "base" and not amended:
            parent.assumed |= child.assumed
            parent.children += child.children
        else:
            parent.children.append(child)


def _as(site: Site, kind: str) -> Site:
    return Site(kind, site.name, site.span, site.section, site.subject)


def _condition(test: Node) -> Node:
    span = test.held or test.site.subject.when.span
    site = Site("when", "when", span, None, test.site.subject)
    return Node(site, test.arguments, True, test.children, test.start, test.end, held=test.held)
