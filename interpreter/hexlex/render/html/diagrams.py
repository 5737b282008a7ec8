"""Maps in the book: a scenario's set-up, and the part of the map that an example is about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from xml.etree.ElementTree import Element

from hexlex.analysis.examples.running import ExampleResult, StepResult
from hexlex.checker import ir
from hexlex.core.diagnostics import Report
from hexlex.core.values import Piece, Place, Thing
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.counters import listed_pieces
from hexlex.loading.position import Position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.markup import Html, separated, tag, wrap
from hexlex.render.svg import Artist, svg_text
from hexlex.render.tracks import changed_tracks, track_phrases, tracks
from hexlex.runtime.state import OCCUPANTS, State
from hexlex.runtime.trace import Node, state_after
from hexlex.runtime.trace.nodes import ChangeNode
from hexlex.style.overlays import Overlay, mentions, places_of
from hexlex.style.stylesheet import read_style

_MOST_SCENES = 3
_FEW_PIECES = 4  # An example that places no more than these has a use for each.
_MOST_LINES, _MOST_WAYS = 4, 3  # More are a tangle.
_COVER_TRIM = 0.045
_LARGEST_DRAWN_TWICE = 520
_SCALE, _STACKED_SCALE, _SMALLEST_SCALE = 0.85, 0.55, 0.45
_AREA_SCALE = 0.4  # Areas lie far apart, and their names are large.
_PAGE = 630, 380  # The room for an example's drawings, in CSS pixels. A4 has a little more.


@dataclass
class _Scene:
    """Steps during which no piece moves, until perhaps the last. One drawing serves them all."""

    first: int
    steps: list[StepResult]
    start: State
    end: State
    follows_on: bool  # It starts as the scene before it ended.


@dataclass
class Figures:
    """By the number of a step: what stands under its title, and what follows its working."""

    above: dict[int, Html] = field(default_factory=dict)
    below: dict[int, Html] = field(default_factory=dict)


class Diagrams:
    def __init__(self, ruleset: LoadedRuleset, *, shares: bool = True) -> None:
        """Only in a browser can one drawing share a part of another."""
        self._shares = shares
        self._style = read_style(ruleset)
        self._numbers = count(1)
        self._drawn: dict[str, str] = {}  # The id of each part that drawings can share.

    def of_position(self, position: Position) -> Html:
        if not position.world.board:
            return _state(tracks(view_of(position)))
        svg = self._draw(Artist(position, self._style), view_of(position), legend=True)
        _scale(svg, _SCALE)
        return tag("div.diagrams", tag("figure", Html(svg_text(svg))))

    def cover(self, position: Position) -> Html:
        """Without their margin, hexes fill whatever frame the page gives. Areas must stay whole."""
        artist = Artist(position, self._style)
        svg, box = self._draw(artist, view_of(position)), artist.box
        if position.world.board and not position.world.board.areas:
            inner = box.grown(-min(box.width, box.height) * _COVER_TRIM)
            svg.set("viewBox", " ".join(str(round(each)) for each in inner))
            svg.set("preserveAspectRatio", "xMidYMid slice")
        else:
            svg.set("class", "hx-whole")
        return Html(svg_text(svg))

    def counter_sheet(self, scenarios: Iterable[Position]) -> Html:
        """Each counter that a scenario uses, as the first piece made from it looks."""
        figures: dict[str, Html] = {}
        for position in (each for each in scenarios if each.world.board):
            artist, view = Artist(position, self._style), view_of(position)
            for piece in listed_pieces(position.layers, position.ruleset.limits, Report()):
                names = filter(None, (entry.text("counter") for _, entry in piece.entries[::-1]))
                if (name := next(names, None)) and name not in figures:
                    svg = artist.face(view, position.world.pieces[piece.name])
                    figures[name] = tag("figure", Html(svg_text(svg)), tag("figcaption", name))
        return wrap("div.diagrams.sheet", figures.values())

    def of_example(self, result: ExampleResult, shown: Sequence[list[Node]]) -> Figures:
        """`shown` are the open lines of each step's traces."""
        figures = Figures()
        if not result.example or not result.example.position.world.board:
            return figures
        position = result.example.position
        artist = Artist(position, self._style)
        for scene in _scenes(result.steps):
            last = scene.first + len(scene.steps) - 1
            nodes = [node for each in shown[scene.first : last + 1] for node in each]
            drawn = self._figures(artist, position, scene, nodes, len(result.steps))
            if drawn[1:] and last > scene.first:
                figures.below[last] = tag("div.diagrams", drawn.pop())
            if drawn:
                figures.above[scene.first] = tag("div.diagrams", drawn)
            if len(figures.above) == _MOST_SCENES:
                break
        return figures

    def _figures(
        self, artist: Artist, position: Position, scene: _Scene, shown: list[Node], steps: int
    ) -> list[Html]:
        """Before the scene and, if a counter has changed, after it."""
        before, after = view_of(position, scene.start), view_of(position, scene.end)
        overlay, is_whole = _overlay(scene), len(scene.steps) == steps
        things = [*_subjects(scene, shown, position, is_whole), *overlay.extent]
        changed = _changed(artist, before, after, scene)
        if not (focus := places_of(before, things)) or (
            scene.follows_on and not (changed or overlay.labels)
        ):
            return []
        names = f" step {scene.first + 1}", f" step {scene.first + len(scene.steps)}"
        first, last = names if steps > 1 else ("", "")
        is_still = is_whole and not changed
        drawings = {
            "" if is_still else f"Before{first}": self._draw(artist, before, overlay, focus)
        }
        states = [tracks(before, _variables_behind(scene, position))]
        # Areas take much paper, so they are not drawn again for what the arrows have shown.
        if changed and (_has_hexes(position) or not _arrows_tell(artist, before, after, overlay)):
            # The same frame is easier to compare, but a large one would hide what has changed.
            is_small = max(artist.window(both := focus + changed)[2:]) <= _LARGEST_DRAWN_TWICE
            drawings[f"After{last}"] = self._draw(
                artist, after, focus=both if is_small else changed
            )
            states.append(changed_tracks(before, after))
        if _has_hexes(position):
            _fit(list(drawings.values()))
        else:
            for svg in drawings.values():
                _scale(svg, _AREA_SCALE)
        return [
            tag("figure", Html(svg_text(svg)), wrap("figcaption", caption), _state(state))
            for (caption, svg), state in zip(drawings.items(), states, strict=True)
        ]

    def _draw(
        self,
        artist: Artist,
        view: PlayerView,
        overlay: Overlay | None = None,
        focus: Sequence[Place] = (),
        legend: bool = False,
    ) -> Element:
        prefix = f"m{next(self._numbers)}-"
        svg = artist.draw(view, [overlay] if overlay else [], focus, legend, prefix=prefix)
        self._share(svg, prefix, "image", lambda each: each.tag == "image")
        self._share(svg, prefix, "ground", lambda each: each.get("class") == "hx-ground")
        return svg

    def _share(
        self, svg: Element, prefix: str, name: str, is_it: Callable[[Element], bool]
    ) -> None:
        """Points to an earlier drawing's copy of a part. A map's picture may be megabytes."""
        part = next(filter(is_it, svg.iter()), None)
        if part is None or not self._shares:
            return
        key = svg_text(part).replace(f'"{prefix}', '"').replace(f"#{prefix}", "#")
        if key in self._drawn:
            part.clear()
            part.tag = "use"
            part.set("href", f"#{self._drawn[key]}")
        else:
            self._drawn[key] = part.attrib["id"] = f"{prefix}shared-{name}"


def _has_hexes(position: Position) -> bool:
    return bool(position.world.board and position.world.board.is_grid)


def _state(readings: dict[str, str]) -> Html:
    return wrap("p.state", separated(track_phrases(readings), "; "))


def _variables_behind(scene: _Scene, position: Position) -> set[str]:
    """The game-wide state that its steps could read or change."""
    code = [each.question for step in scene.steps for each in step.outcomes]
    touched = position.program.active_rules.dependencies.footprint(code)
    return {each.name for each in touched.reads | touched.writes if each.owner is None}


def _scenes(steps: list[StepResult]) -> Iterator[_Scene]:
    scene = None
    for index, step in enumerate(steps):
        if not step.outcomes:
            if scene:
                scene.steps.append(step)
            continue
        start = end = step.outcomes[0].start
        if step.done and not step.done.refusal:
            end = state_after(start, step.done.events)
        if scene and _stand_alike(scene.start, start) and not _would_mislead([*scene.steps, step]):
            scene = replace(scene, steps=[*scene.steps, step], end=end)
        else:
            yield from filter(None, [scene])
            follows_on = scene is not None and _stand_alike(scene.end, start)
            scene = _Scene(index, [step], start, end, follows_on)
    yield from filter(None, [scene])


def _would_mislead(steps: list[StepResult]) -> bool:
    """Whether an arrow of one step could be taken for the move that another is refused."""
    refused = [each for each in steps if each.done and each.done.refusal]
    others = (it.trace() for step in steps if step not in refused for it in step.outcomes)
    return bool(refused and mentions(others).paths)


def _stand_alike(one: State, other: State) -> bool:
    return bool(one.columns[OCCUPANTS] == other.columns[OCCUPANTS])


def _overlay(scene: _Scene) -> Overlay:
    """Lines of sight, the moves made, and an X on each place of an action that was refused.

    A way that was only traced would look like one more move.
    """
    traces = [(each, each.trace()) for step in scene.steps for each in step.outcomes]
    allowed = [trace for outcome, trace in traces if not outcome.refusal]
    found = mentions(allowed)
    changes = (node for trace in allowed for node in trace.find(ChangeNode))
    barred = (it for each, _ in traces if each.refusal for it in each.refusal.act.arguments)
    moves = set(mentions(changes, deep=False).paths)
    paths = tuple(each for each in found.paths if not moves or (each[0], each[-1]) in moves)
    lines = mentions(trace for _, trace in traces).lines
    return Overlay(
        labels={each: "X" for each in barred if isinstance(each, Place)},
        paths=paths if moves or len(paths) <= _MOST_WAYS else (),
        lines=lines if len(lines) <= _MOST_LINES else (),
    )


def _subjects(
    scene: _Scene, shown: list[Node], position: Position, is_whole: bool
) -> Iterator[Thing]:
    """What the steps name, give or work on, but not the lists that a rule only looked through."""
    outcomes = [each for step in scene.steps for each in step.outcomes]
    world, code = position.world, ir.walk([each.question for each in outcomes])
    values = [world.bind(each.value, each.span) for each in code if isinstance(each, ir.Constant)]
    values += [each for node in shown for each in node.inputs]
    for outcome in outcomes:
        values += outcome.value if isinstance(outcome.value, tuple) else [outcome.value]
    yield from (each for each in values if isinstance(each, Piece | Place))
    placed = position.layers[-1].mapping("pieces")
    is_few = is_whole and len(placed.keys) <= _FEW_PIECES
    pieces = world.pieces.values() if is_few else mentions(shown, deep=False).pieces
    yield from (each for each in pieces if each.name in placed)


def _changed(
    artist: Artist, before: PlayerView, after: PlayerView, scene: _Scene
) -> tuple[Place, ...]:
    """Where the pieces that look different stood, and now stand."""
    if scene.start.key() == scene.end.key():
        return ()
    pieces = [
        piece
        for piece in before.world.pieces.values()
        if before.fields(piece) != after.fields(piece)
        and _look(artist, before, piece) != _look(artist, after, piece)
    ]
    return (*places_of(before, pieces), *places_of(after, pieces))


def _arrows_tell(artist: Artist, before: PlayerView, after: PlayerView, overlay: Overlay) -> bool:
    """Whether all that has happened to the counters is the moves that are drawn."""
    arrows = {((path[0],), (path[-1],)) for path in overlay.paths}
    for piece in before.world.pieces.values():
        if before.fields(piece) != after.fields(piece):
            (start, old), (end, new) = _look(artist, before, piece), _look(artist, after, piece)
            if old != new or (start != end and (start, end) not in arrows):
                return False
    return True


def _look(artist: Artist, view: PlayerView, piece: Piece) -> tuple[tuple[Place, ...], object]:
    """Its place and its drawing, apart from the tooltip."""
    parts = (each for each in artist.counter(view, piece).iter() if each.tag != "title")
    return places_of(view, [piece]), [
        (each.tag, each.attrib | {"data-at": ""}, each.text) for each in parts
    ]


def _fit(drawings: list[Element]) -> None:
    """Side by side if the counters can still be read so, else one above the other."""
    sizes = [(float(each.attrib["width"]), float(each.attrib["height"])) for each in drawings]
    scales = [max(min(_SCALE, _PAGE[1] / height), _SMALLEST_SCALE) for _, height in sizes]
    shrink = min(_PAGE[0] / sum(size[0] * at for size, at in zip(sizes, scales, strict=True)), 1)
    if min(scales) * shrink < _SMALLEST_SCALE:
        shrink, scales = 1, [min(each, _STACKED_SCALE) for each in scales]
    for svg, scale in zip(drawings, scales, strict=True):
        _scale(svg, scale * shrink)


def _scale(svg: Element, scale: float) -> None:
    for side in ("width", "height"):
        svg.set(side, str(round(float(svg.attrib[side]) * scale)))
