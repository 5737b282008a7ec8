"""Overlays. Each has its own hatching and dashes as well as its own colour."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexlex.core.values import Place
from hexlex.game.snapshots import PlayerView
from hexlex.render.svg.colours import WHITE, lighter
from hexlex.render.svg.counters import SIZE, draw_marker, marker_width
from hexlex.render.svg.elements import add, clipped, placed
from hexlex.render.svg.figures import cost_figure
from hexlex.render.svg.geometry import Box, Point, between, heading, inset, smooth, straight
from hexlex.render.svg.grid_layout import GridLayout
from hexlex.render.svg.layout import Layout
from hexlex.render.svg.looks import Marker
from hexlex.style.overlays import COSTS, Line, Overlay, Path

_HEAD = 13


class Pen(NamedTuple):
    colour: str
    hatch_degrees: float
    dashes: str | None


_PENS = (
    Pen("#b3125e", 45, None),
    Pen("#1446a0", -45, "10 7"),
    Pen("#9a4a00", 0, "4 6"),
    Pen("#0b6655", 90, "14 6 2 6"),
    Pen("#5b2a9d", 20, "20 7"),
    Pen("#333333", -70, "6 6"),
)


def pen_for(serial: int) -> Pen:
    return _PENS[serial % len(_PENS)]


def draw_line(parent: Element, pen: Pen, path: str, width: float) -> None:
    group = add(parent, "g", fill="none", stroke_linecap="round")
    add(group, "path", d=path, stroke=WHITE, stroke_width=width + 2.6, stroke_opacity=0.85)
    add(group, "path", d=path, stroke=pen.colour, stroke_width=width, stroke_dasharray=pen.dashes)


def draw_region(parent: Element, pen: Pen, path: str, id_: str) -> None:
    turned = f"rotate({pen.hatch_degrees})"
    tile = add(
        parent,
        "pattern",
        id=id_,
        width=11,
        height=11,
        patternUnits="userSpaceOnUse",
        patternTransform=turned,
    )
    add(tile, "rect", width=1.2, height=11, fill=pen.colour, opacity=0.3)
    add(
        parent,
        "path",
        d=path,
        fill=lighter(pen.colour, 0.8),
        fill_opacity=0.25,
        fill_rule="evenodd",
    )
    add(parent, "path", d=path, fill=f"url(#{id_})", fill_rule="evenodd")
    add(
        parent,
        "path",
        d=path,
        fill="none",
        stroke=pen.colour,
        stroke_width=2.6,
        stroke_dasharray=pen.dashes,
    )


def draw_arrow(parent: Element, pen: Pen, points: list[Point], width: float = 4.5) -> None:
    """Its tip is at the last point."""
    *shaft, tip = points
    while len(shaft) > 1 and dist(shaft[-1], tip) < _HEAD:
        shaft.pop()
    neck = _short_of(shaft[-1], tip, _HEAD - 3)
    draw_line(parent, pen, smooth([*shaft, neck]), width)
    turned = placed(*tip, degrees=heading(shaft[-1], tip))
    head = f"M0 0L8 {_HEAD + 2} 0 {_HEAD - 2}-8 {_HEAD + 2}Z"
    add(parent, "path", d=head, transform=turned, fill=pen.colour, stroke=WHITE)


def _short_of(start: Point, end: Point, gap: float) -> Point:
    return between(end, start, min(gap / (dist(start, end) or 1), 0.9))


class Highlighter:
    def __init__(self, layout: Layout, places: Sequence[Place], view: PlayerView | None) -> None:
        """`places` are all those of the map. Without a `view`, any of them may hold a counter."""
        self._layout = layout
        self._places = places
        self._view = view

    def draw(self, parent: Element, overlays: Sequence[Overlay], prefix: str) -> None:
        board = clipped(parent, self._limits(), f"{prefix}shown")
        for serial, overlay in enumerate(overlays):
            pen, group = pen_for(serial), add(board, "g", class_="hx-overlay")
            if overlay.places:
                draw_region(group, pen, self._border(overlay.places, serial), f"{prefix}o{serial}")
            for line in overlay.lines:
                self._line_of_sight(group, pen, line)
            for points in dict.fromkeys(each for it in overlay.paths for each in self._arrows(it)):
                draw_arrow(group, pen, list(points))
        self._labels(parent, overlays)

    def _limits(self) -> Box | None:
        """A line across a seam runs on beyond the page."""
        layout = self._layout
        if isinstance(layout, GridLayout) and layout.grid.wraps:
            return layout.box
        has_boxes = layout.area(self._places[-1])
        return layout.cut.grown(5) if layout.cut and not has_boxes else None

    def _border(self, places: Sequence[Place], serial: int | None = None) -> str:
        """Each overlay's keeps its own distance, so as to hide neither another's nor a river."""
        gap = 0 if serial is None else 1.5 + 2.6 * (serial % 3)
        layout = self._layout
        areas = filter(None, map(layout.area, dict.fromkeys(places)))
        rings = [each.outline or each.frame.grown(3 + 2 * gap).corners for each in areas]
        if isinstance(layout, GridLayout):
            borders = layout.borders([each for each in places if not layout.area(each)])
            rings += [inset(list(map(layout.point, ring)), gap) for ring in borders]
        return "".join(straight(ring) + "Z" for ring in rings)

    def _line_of_sight(self, parent: Element, pen: Pen, line: Line) -> None:
        layout = self._layout
        assert isinstance(layout, GridLayout)
        indexes = (each for item in layout.grid.line(line[0].index, line[1].index) for each in item)
        crossed = [self._places[each] for each in indexes if each is not None]
        add(
            add(parent, "g", fill=WHITE, fill_opacity=0.24, stroke=pen.colour),
            "path",
            class_="hx-crossed",
            d="".join(self._border([each]) for each in crossed),
            stroke_opacity=0.7,
        )
        draw_line(parent, pen, "".join(self._border([each]) for each in line), 3)
        ways = layout.ways(*line)
        draw_line(parent, pen, "".join(map(straight, ways)), 2.4)
        (x, y), (start, end) = ways[0][0], ways[-1]
        add(parent, "circle", cx=x, cy=y, r=4.5, fill=pen.colour, stroke=WHITE)
        draw_arrow(parent, pen, [_short_of(start, end, 50), _short_of(start, end, 28)], 2.4)

    def _arrows(self, path: Path) -> Iterator[tuple[Point, ...]]:
        """Each stops short of the counters that may stand at its end. A seam breaks one in two."""
        layout, runs = self._layout, list[list[Point]]()
        for a, b in ((a, b) for a, b in pairwise(path) if a is not b):
            if layout.area(a) or layout.area(b) or not isinstance(layout, GridLayout):
                yield tuple(layout.link(a, b))
                continue
            ways = layout.ways(a, b)
            for start, end in dict.fromkeys([ways[0], ways[-1]]):
                if runs and runs[-1][-1] == start == layout.centre(a):
                    runs[-1].append(end)
                else:
                    runs.append([start, end])
        yield from ((*run, _short_of(run[-1], end, SIZE / 2)) for *run, end in runs)

    def _labels(self, parent: Element, overlays: Sequence[Overlay]) -> None:
        """Those of several overlays stand side by side."""
        labels: dict[Place, list[Marker]] = {}
        for serial, overlay in enumerate(overlays):
            for place, text in overlay.labels.items():
                figure = cost_figure(text) if overlay.note == COSTS else text
                labels.setdefault(place, []).append(Marker(figure, pen_for(serial).colour))
        for place, markers in labels.items():
            (x, y), widths = self._layout.centre(place), [marker_width(it, 40) for it in markers]
            if area := self._layout.area(place):
                scale, x, y = 1.7, x - sum(widths) * 0.85, area.frame.y - 8
            elif self._view and not self._view.pieces_at(place):
                scale, x = 1.5, x - sum(widths) * 0.75
            else:
                scale, x, y = 1.15, x + SIZE / 2 + 2, y - 6
            for marker, width in zip(markers, widths, strict=True):
                draw_marker(parent, marker, (x + width * scale / 2, y), width, scale)
                x += width * scale
