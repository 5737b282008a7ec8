"""A trace as a tree that the page opens bit by bit, each line with its moment on the map."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexlex.analysis.outcome import Outcome
from hexlex.analysis.overlays import Overlay, mentions
from hexlex.checker.model import Doubt, Section
from hexlex.core.values import Piece, Place
from hexlex.game.snapshots import sight_of
from hexlex.render.explanations import assumption_json
from hexlex.render.outline import Item, View, gather_tests, outline, unfold
from hexlex.runtime.position import Position
from hexlex.runtime.refusals import Refusal
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, Node, state_after
from hexlex.web.asking import section_json
from hexlex.web.form import Json
from hexlex.web.scenes import Scenes
from hexlex.web.shelf import Shelf
from hexlex.web.version import Version

_TRACES_KEPT = 200
_ROOM = View(lines=30)
_MOST_CHILDREN_AT_ONCE = 200
# More than these, drawn together, would hide the map.
_MOST_LINES, _MOST_PATHS = 3, 12


@dataclass
class Run:
    """The events that a trace was built from, and where they started."""

    version: Version
    position: Position
    start: State
    events: Sequence[Event] = ()


class Tree:
    """Its lines are numbered as they are sent, the root first."""

    def __init__(self, run: Run, trace: Node, view: View) -> None:
        self._run = run
        root = outline(trace, view)
        gather_tests(root)
        self._children = {item: list(item.children) for item in root.walk()}
        unfold(root, view)
        self.lines: list[tuple[Item, Section | None]] = []  # Each with the section that it is in.
        self.root = self._line(root, None)

    def _line(self, item: Item, above: Section | None) -> Json:
        self.lines.append((item, item.section or above))
        number, children = len(self.lines) - 1, self._children[item]
        return {
            "number": number,
            "kind": item.node.kind,
            "fact": item.fact,
            "remark": item.remark + (f" ({item.times} times)" if item.times > 1 else ""),
            "section": section_json(item.section if item.section is not above else None),
            "assumed": item.assumed,
            "count": len(children),
            "children": self.children(number, 0) if item.shown else None,
        }

    def children(self, number: int, first: int) -> list[Json]:
        item, section = self.lines[number]
        some = self._children[item][first : first + _MOST_CHILDREN_AT_ONCE]
        return [self._line(each, section) for each in some]

    def moment(self, number: int, scenes: Scenes) -> Json:
        """The map just after a line, with what it speaks of lit; and the rules that it used."""
        run, (item, section) = self._run, self.lines[number]
        nodes = [each.node for each in self._children[item]] if item.node.kind == "tests" else []
        nodes = nodes or [item.node]
        events = run.events[: nodes[-1].end] if number else run.events
        sight = sight_of(run.position, state_after(run.start, events))
        own, within = mentions(nodes, deep=False), mentions(nodes)
        if not (own.places or own.pieces):  # An amendment, say, or a stretch of steps.
            own = mentions([each.node for each in self._children[item]], deep=False)
        drawn = Overlay(
            places=_places_in(item.node.value),
            lines=within.lines if len(within.lines) <= _MOST_LINES else (),
            paths=within.paths if len(within.paths) <= _MOST_PATHS else (),
        )
        if drawn.lines:
            drawn = replace(drawn, places=())
        lit: list[Piece | Place] = [*own.pieces, *own.places]
        stage = scenes.stage(run.position, run.version.style)
        return {
            "scene": scenes.draw(stage, sight, [drawn], lit),
            "focus": [each.name for each in (*own.focus(sight), *_extent(drawn))],
            "rules": self._rules(item.node, section),
        }

    def _rules(self, node: Node, section: Section | None) -> list[Json]:
        """The line's own section, and that of the table that it read."""
        fragments, options = self._run.version.fragments, self._run.position.program.edition.options
        cell = fragments.cell_id(node)
        sections = dict.fromkeys(filter(None, [section, fragments.cell_section(node)]))
        lit = [cell] if cell else []
        return [
            {
                "citation": each.citation,
                "line": node.site.span.line if each is node.site.section else None,
                "html": str(fragments.section(each, lit, code_open=True, options=options)),
            }
            for each in sections
        ]


def _places_in(value: object) -> tuple[Place, ...]:
    is_places = type(value) is tuple and all(isinstance(each, Place) for each in value)
    return value if is_places and isinstance(value, tuple) else ()


def _extent(overlay: Overlay) -> list[Place]:
    return [place for way in (overlay.places, *overlay.lines, *overlay.paths) for place in way]


class Traces:
    def __init__(self) -> None:
        self.shelf = Shelf[Tree](_TRACES_KEPT)

    def tell(self, run: Run, trace: Node, view: View = _ROOM) -> Json:
        tree = Tree(run, trace, view)
        return {"number": self.shelf.put(tree), "root": tree.root}

    def outcome(
        self, version: Version, position: Position, outcome: Outcome, view: View = _ROOM
    ) -> Json:
        run = Run(version, position, outcome.start, outcome.events)
        return {
            "trace": self.tell(run, outcome.trace(), view),
            "reasons": reasons_json(outcome.refusal) if outcome.refusal else [],
        }


def reasons_json(refusal: Refusal) -> list[Json]:
    return [
        {
            "section": section_json(section),
            "prose": " ".join(section.prose.split()),
            "texts": [each.text for each in refusal.reasons if each.section is section],
        }
        for section in refusal.sections
    ]


def assumptions_json(assumptions: list[Section | Doubt]) -> list[Json]:
    return [assumption_json(each) for each in assumptions]
