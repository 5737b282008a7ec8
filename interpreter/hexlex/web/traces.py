"""A trace as a tree that the page opens bit by bit, each line with its moment on the map."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from hexlex.checker.model import Section, UncertainValue
from hexlex.core.values import Place
from hexlex.game.outcome import Outcome, obstacles_of
from hexlex.game.snapshots import view_of
from hexlex.loading.position import Position
from hexlex.naming.english import ended
from hexlex.render.outline import Display, Item, gather_tests, outline, unfold
from hexlex.render.paragraphs import unwrapped
from hexlex.render.text.explanations import assumption_json
from hexlex.render.words.paragraphs import told
from hexlex.render.words.results import outcome_paragraphs
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, Node, state_after
from hexlex.runtime.trace.nodes import HAPPENINGS, ChangeNode, TestsNode
from hexlex.runtime.why_not.facts import Obstacle
from hexlex.runtime.why_not.wording import Sentence, sentences
from hexlex.style.overlays import Line, Mentions, Overlay, Path, cut_overlay, mentions
from hexlex.web.form import Json
from hexlex.web.handles import Handles
from hexlex.web.prompt import section_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset

_CITATION = re.compile(r"(\[[^\[\]]*\])")
_TRACES_KEPT = 200
ROOM = Display(lines=30)
_MOST_CHILDREN_AT_ONCE = 200
# More than these, drawn together, would hide the map.
_MOST_LINES, _MOST_PATHS = 3, 12


@dataclass
class TraceOrigin:
    """The events that a trace was built from, and where they started."""

    version: ServedRuleset
    position: Position
    start: State
    events: Sequence[Event] = ()
    obstacles: Sequence[Obstacle] = ()


@dataclass
class _Line:
    item: Item
    section: Section | None  # Its own, or else the one that it is in.
    parent: _Line | None


class Tree:
    """Its lines are numbered as they are sent, the root first."""

    def __init__(self, run: TraceOrigin, trace: Node, display: Display) -> None:
        self._run = run
        root = outline(trace, display)
        gather_tests(root)
        self._children = {item: list(item.children) for item in root.walk()}
        unfold(root, display)
        self.lines: list[_Line] = []
        self.root = self._line(root, None)

    def _line(self, item: Item, parent: _Line | None) -> Json:
        above = parent.section if parent else None
        self.lines.append(_Line(item, item.section or above, parent))
        number = len(self.lines) - 1
        return {
            "number": number,
            "kind": item.node.kind,
            "fact": item.fact,
            "remark": item.remark + (f" ({item.times} times)" if item.times > 1 else ""),
            "section": section_json(item.section if item.section is not above else None),
            "assumed": item.assumed,
            "count": len(self._children[item]),
            "children": self.children(number, 0) if item.shown else None,
        }

    def children(self, number: int, first: int) -> list[Json]:
        line = self.lines[number]
        some = self._children[line.item][first : first + _MOST_CHILDREN_AT_ONCE]
        return [self._line(each, line) for each in some]

    def moment(self, number: int, scenes: Scenes) -> Json:
        """The map just after a line, with what it speaks of lit; and the rules that it used."""
        run, line = self._run, self.lines[number]
        node, nodes = line.item.node, self._nodes(line)
        events = run.events[: nodes[-1].end] if line.parent else run.events
        view = view_of(run.position, state_after(run.start, events))
        subject, within = self._subject(line), mentions(nodes)
        lines = within.lines if len(within.lines) <= _MOST_LINES else ()
        paths = within.paths
        if isinstance(node, HAPPENINGS) and node.finished:  # A refusal shows the way that it tried.
            paths = _paths_taken(node, paths)
        drawn = Overlay(
            places=() if lines else _places_in(node.value),
            lines=lines or self._only_line,
            paths=paths if len(paths) <= _MOST_PATHS else (),
        )
        if not line.parent:
            drawn = cut_overlay(drawn, run.obstacles)
        stage = scenes.stage(run.position, run.version.style)
        return {
            "scene": scenes.draw(stage, view, [drawn], [*subject.pieces, *subject.places]),
            "focus": [each.name for each in (*subject.focus(view), *drawn.extent)],
            "rules": self._rules(node, line.section),
        }

    def _nodes(self, line: _Line) -> list[Node]:
        is_a_run = isinstance(line.item.node, TestsNode)
        return [each.node for each in (self._children[line.item] if is_a_run else [line.item])]

    def _subject(self, line: _Line) -> Mentions:
        """A line that names nothing on the map, such as a roll, is about what its parent is."""
        found = mentions(self._nodes(line), deep=False)
        if found.places or found.pieces:
            return found
        if line.parent:
            return self._subject(line.parent)
        return mentions([each.node for each in self._children[line.item]], deep=False)

    @cached_property
    def _only_line(self) -> tuple[Line, ...]:
        """A trace with one line of sight is about that throughout."""
        lines = mentions([self.lines[0].item.node]).lines
        return () if lines[1:] else lines

    def _rules(self, node: Node, section: Section | None) -> list[Json]:
        """The line's own section, and that of the table that it read."""
        fragments, options = (
            self._run.version.fragments,
            self._run.position.program.active_rules.options,
        )
        cell = fragments.cell_id(node)
        sections = dict.fromkeys(filter(None, [section, fragments.cell_section(node)]))
        lit = [cell] if cell else []
        return [
            {
                "citation": each.citation,
                "line": node.span.line if each is node.section else None,
                "html": str(fragments.section(each, lit, code_open=True, options=options)),
            }
            for each in sections
        ]


def _paths_taken(node: Node, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Those that a piece moved along, and not those that a rule only measured."""
    moves = {(each.old, each.value) for each in node.find(ChangeNode) if each.field.locates}
    return tuple(path for path in paths if (path[0], path[-1]) in moves)


def _places_in(value: object) -> tuple[Place, ...]:
    is_places = type(value) is tuple and all(isinstance(each, Place) for each in value)
    return value if is_places and isinstance(value, tuple) else ()


class Traces:
    def __init__(self, kept: int = _TRACES_KEPT) -> None:
        self.handles = Handles[Tree](kept)

    def tell(
        self, run: TraceOrigin, trace: Node, display: Display = ROOM, words: list[str] | None = None
    ) -> Json:
        """`words` stand in for the trace's own story."""
        tree = Tree(run, trace, display)
        paragraphs = told(trace, display.focus) if words is None else words
        focus = (n for n, each in enumerate(tree.lines) if each.item.node is display.focus)
        return {
            "number": self.handles.put(tree),
            "root": tree.root,
            "focus": next(focus, 0),
            "words": [_linked(each, run.position) for each in paragraphs],
        }

    def outcome(
        self,
        version: ServedRuleset,
        position: Position,
        outcome: Outcome,
        display: Display = ROOM,
        *,
        asked: bool = False,
    ) -> Json:
        """A value that is false, `none` or empty gets its why-not only if someone `asked` it."""
        obstacles = obstacles_of(position, outcome) if asked or outcome.refusal else []
        run = TraceOrigin(version, position, outcome.start, outcome.events, obstacles)
        words = [] if outcome.refusal else outcome_paragraphs(outcome)
        return {
            "trace": self.tell(run, outcome.trace(), display, words),
            "reasons": reasons_json(outcome.refusal.sentences) if outcome.refusal else [],
            "why_not": [] if outcome.failure else reasons_json(sentences(obstacles)),
        }


def _linked(paragraph: str, position: Position) -> list[Json]:
    """Its stretches of text, with the section that each citation among them opens."""
    known = position.world.rulebook.by_citation
    parts = ((each, each[1:-1].partition(",")[0]) for each in _CITATION.split(paragraph) if each)
    return [
        {"text": text, "citation": inside if text[0] == "[" and inside in known else None}
        for text, inside in parts
    ]


def reasons_json(reasons: Iterable[Sentence]) -> list[Json]:
    return [reason_json(sections[-1], [ended(text)], sections[:-1]) for text, sections in reasons]


def reason_json(section: Section | None, texts: list[str], also: Sequence[Section] = ()) -> Json:
    prose = unwrapped(section.prose) if section else ""
    others = [section_json(each) for each in also]
    return {"section": section_json(section), "also": others, "prose": prose, "texts": texts}


def assumptions_json(assumptions: list[Section | UncertainValue]) -> list[Json]:
    return [assumption_json(each) for each in assumptions]
