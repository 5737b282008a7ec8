"""What can be shown on a map: the places that an expression gives, or that a trace mentions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from hexlex.checker import ir, types
from hexlex.checker.builtins import LINES
from hexlex.checker.check import with_section
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Piece, Place, Record, Route, Thing, Value, brief
from hexlex.game.outcome import obstacles_of, run_question
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.state import State
from hexlex.runtime.trace.nodes import ChangeNode, MeasureNode, Node, SearchNode
from hexlex.runtime.why_not.facts import Obstacle, OverLimit, leading
from hexlex.style.formulas import Evaluator, Formula

T = TypeVar("T")
Path = tuple[Place, ...]
Line = tuple[Place, Place]
# A longer list in a trace is what a rule looked through, rather than what it is about.
_LONGEST_LIST_MENTIONED = 12


COSTS = "Figures are costs."
_CUT = "X"


@dataclass(frozen=True)
class Overlay:
    """`paths` are drawn as arrows, and `lines` as lines of sight. `note` is for the legend."""

    title: str = ""
    places: tuple[Place, ...] = ()
    labels: Mapping[Place, str] = field(default_factory=dict)
    paths: tuple[Path, ...] = ()
    lines: tuple[Line, ...] = ()
    note: str = ""
    assumptions: tuple[Section | UncertainValue, ...] = ()

    @property
    def extent(self) -> tuple[Place, ...]:
        ways = (place for way in (*self.paths, *self.lines) for place in way)
        return _distinct([*self.places, *self.labels, *ways])


@dataclass(frozen=True)
class Mentions:
    places: tuple[Place, ...]
    pieces: tuple[Piece, ...]
    lines: tuple[Line, ...]
    paths: tuple[Path, ...]

    def focus(self, view: PlayerView) -> tuple[Place, ...]:
        return places_of(view, (*self.places, *self.pieces))


def places_of(view: PlayerView, things: Iterable[Thing]) -> tuple[Place, ...]:
    """Each place, and where each piece stands."""
    found: list[Value] = []
    for thing in things:
        if isinstance(thing, Piece):
            found += [value for each, value in view.fields(thing).items() if each.locates]
        else:
            found.append(thing)
    return _distinct(each for each in found if isinstance(each, Place))


def _distinct(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def _leaves(value: Value, longest: int | None = None) -> Iterator[Value]:
    """What lists and records hold, at any depth. A part that they share is opened once."""
    waiting, opened = [value], set()
    while waiting:
        item = waiting.pop()
        if not isinstance(item, tuple) or isinstance(item, Route):
            yield item
        elif id(item) not in opened and (longest is None or len(item) <= longest):
            opened.add(id(item))
            waiting += reversed(item)


# ---- Traces


def mentions(nodes: Iterable[Node], *, deep: bool = True) -> Mentions:
    things: dict[Thing, None] = {}
    lines: list[Line] = []
    paths: list[Path] = []
    for node in _walk(nodes) if deep else nodes:
        for value in (*node.inputs, node.value):
            for leaf in _leaves(value, _LONGEST_LIST_MENTIONED):
                if isinstance(leaf, Place | Piece):
                    things[leaf] = None
        if isinstance(node, MeasureNode) and node.name in LINES:
            start, end = node.origin, node.target
            lines += [(start, end)] if start is not end and (end, start) not in lines else []
        paths += filter(None, [_way(node)])
    things |= dict.fromkeys(place for path in paths for place in path)
    ends = {(path[0], path[-1]) for path in paths if len(path) > 2}
    return Mentions(
        tuple(each for each in things if isinstance(each, Place)),
        tuple(each for each in things if isinstance(each, Piece)),
        _distinct(lines),
        # A move needs no straight arrow beside the way that it took.
        _distinct(path for path in paths if path not in ends),
    )


def _walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """A search is not entered, since its steps mention all that it looked at."""
    for each in nodes:
        yield from each.walk(lambda node: not isinstance(node, SearchNode))


def _way(node: Node) -> Path:
    """Where a piece moved, or how a search reached the place that it was asked about."""
    if isinstance(node, ChangeNode) and node.field.locates:
        way = node.old, node.value
        return way if all(way) and way[0] is not way[1] else ()
    if isinstance(node, SearchNode) and node.goals is not None and (steps := node.steps):
        if node.name == "ways":  # Its steps are those of several ways.
            return node.value[0][0] if node.finished and len(node.value) == 1 else ()
        return steps[0].here, *(each.there for each in steps)
    return ()


# ---- Expressions


def overlay_of(
    position: Position, text: str, state: State | None = None, *, as_path: bool = False
) -> Overlay:
    """The places that an expression gives; failing that, the ways and lines that it followed."""
    position = replace(position, state=state or position.state)
    questions = Questions(position)
    expression = questions.expression(Source("<path>" if as_path else "<show>", text).whole())
    outcome = run_question(machine := position.machine(Mode.TRACED), questions, expression)
    if outcome.failure:
        rulebook = position.ruleset.rulebook
        raise HexlexError(*(with_section(each, rulebook) for each in outcome.failure.diagnostics))
    value, trace = machine.context.settled(outcome.value), outcome.trace()
    found, view = mentions([trace]), view_of(position)
    overlay = Overlay(
        expression.span.one_line, assumptions=tuple(position.assumptions(outcome.cited))
    )
    if (
        not (as_path or value)
        and (cut := cut_overlay(overlay, obstacles_of(position, outcome))).paths
    ):
        return replace(cut, title=f"{overlay.title} = {brief(value)}")
    if not _gives_places(expression.type):
        if as_path or not (found.lines or any(trace.find(SearchNode))):
            message = f"this gives {types.described(expression.type)}, which is not on the map"
            advice = "ask for places, pieces, routes, a `line` or a `cost_to`"
            raise error("bad-type", message, expression.span, advice)
        title = f"{overlay.title} = {brief(value)}"
        return replace(overlay, title=title, paths=found.paths, lines=found.lines)
    leaves = list(_leaves(value))
    if routes := [each for each in leaves if isinstance(each, Route)]:
        cheapest = {places[-1]: brief(cost) for places, cost in sorted(routes, key=_dearest_first)}
        paths = _distinct(places for places, _ in routes)
        return replace(overlay, paths=paths, labels=cheapest, note=COSTS)
    if as_path:
        path = tuple(place for each in leaves for place in places_of(view, [each]))
        return replace(overlay, paths=(path,) if path else ())
    if isinstance(expression, ir.Builtin) and expression.name == "line":
        return replace(overlay, lines=found.lines[-1:])
    places = places_of(view, leaves)
    labels, note = _labels_in(value, view), ""
    if not labels and (labels := search_costs([trace], places)):
        note = COSTS
    lines = found.lines if len(found.lines) == 1 else ()
    return replace(overlay, places=places, labels=labels, lines=lines, note=note)


def cut_overlay(overlay: Overlay, obstacles: Sequence[Obstacle]) -> Overlay:
    """Where a search is cut: what it reached, the way as far as it goes, and each barred place."""
    obstacles = leading(obstacles)
    cuts = [each.cut for each in obstacles if each.cut]
    dear = [fact.way for each in obstacles for fact in each.facts if isinstance(fact, OverLimit)]
    if not cuts:
        return replace(overlay, paths=_distinct(dear)) if dear else overlay
    way = cuts[0].way[: cuts[0].way.index(cuts[0].there) + 1]
    marks = {place: _CUT for cut in cuts for place in (*cut.front, cut.place)}
    note = f"{_CUT} marks where the way is cut."
    return replace(overlay, places=cuts[0].reached, paths=(way,), labels=marks, note=note)


def labelled(position: Position, overlays: Iterable[Overlay], text: str) -> Iterator[Overlay]:
    """With an expression's value written once on each of their places, which is `it` there."""
    it = ir.Local("it", position.ruleset.rulebook.place)
    expression = Questions(position).expression(Source("<label>", text).whole(), it)
    formula, evaluator = (
        Formula(it, (expression,), frozenset()),
        Evaluator(position, position.state),
    )
    done: set[Place] = set()
    for overlay in overlays:
        texts = ((at, evaluator.text(formula, at)) for at in overlay.extent if at not in done)
        labels = {place: label for place, label in texts if label}
        done.update(labels)
        note = f"Figures are {expression.span.one_line}." if labels else ""
        yield replace(overlay, labels=labels, note=note)


def _dearest_first(route: Record) -> Value:
    return -route[1]


def _gives_places(type_: types.Type) -> bool:
    waiting, seen = [type_], set()
    while waiting:
        inner = types.innermost(waiting.pop())
        if inner is types.NOTHING or (isinstance(inner, types.Kind) and inner.name != "Edge"):
            return True
        if inner not in seen:
            seen.add(inner)
            waiting += types.parts_of(inner)
    return False


def _labels_in(value: Value, view: PlayerView) -> dict[Place, str]:
    """A list of records that each hold a place and a number is a mapping to those numbers."""
    labels = {}
    for record in value if type(value) is tuple else [value]:
        if isinstance(record, Record):
            places = places_of(view, record)
            numbers = [each for each in record if type(each) in (int, Fraction)]
            if len(places) == 1 and numbers:
                labels[places[0]] = " ".join(map(brief, numbers))
    return labels


def search_costs(nodes: Iterable[Node], places: tuple[Place, ...]) -> dict[Place, str]:
    """What each place costs to reach, if there was one search and so no doubt which is meant."""
    searches = [each for each in _walk(nodes) if isinstance(each, SearchNode)]
    if len(searches) != 1 or searches[0].name != "reach":
        return {}
    costs = {step.there: brief(step.total) for step in searches[0].steps}
    return {place: costs[place] for place in places if place in costs}
