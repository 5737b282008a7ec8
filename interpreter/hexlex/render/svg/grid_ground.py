"""The printed face of a grid: terrain, rivers, roads, the grid and its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from hexlex.board.hexes import Hexes
from hexlex.board.tiling import Corner
from hexlex.core.values import Place
from hexlex.render.svg import patterns
from hexlex.render.svg.colours import INK, PAPER, darker, ink_on, is_dark, shade
from hexlex.render.svg.elements import add, entitle, placed, write
from hexlex.render.svg.geometry import (
    Point,
    between,
    chains,
    heading,
    smooth,
    smooth_loop,
    spelled,
    straight,
    wobble,
)
from hexlex.render.svg.grid_layout import GridLayout
from hexlex.render.svg.looks import Stroke, Terrain
from hexlex.render.svg.strokes import draw_stroke, in_drawing_order
from hexlex.render.svg.styling import Looks

_GRID_LINE = "#4f4733"
_PARAPET = Stroke(stroke=INK, width=1.8)
_STRAY = 4.5
_NUMBER_HEIGHT = 27.5


class GridGround:
    def __init__(self, layout: GridLayout, looks: Looks, places: Sequence[Place]) -> None:
        self._layout = layout
        self._looks = looks
        self._places = places
        self._is_soft = isinstance(layout.tiling, Hexes)  # Squares keep their corners.

    def draw(self, parent: Element, prefix: str) -> None:
        """A picture is taken to show the terrain and the edges already."""
        self._repeats(parent)
        if not self._layout.background:
            self._terrain(parent, prefix)
        self._grid(parent)
        if not self._layout.background:
            self._edges(parent)
        self._numbers(parent)
        targets = add(parent, "g", fill="none", pointer_events="all")
        for place in self._places:
            points, look = spelled(*self._layout.outline(place)), self._looks.place(place)
            shape = add(targets, "polygon", class_="hx-place", data_place=place.name, points=points)
            entitle(shape, ", ".join(filter(None, [place.name, look.name, look.terrain.label])))

    def _repeats(self, parent: Element) -> None:
        """Beyond a seam, faintly, the cells that lie there."""
        layout = self._layout
        if not layout.repeats:
            return
        group = add(parent, "g", class_="hx-repeats", opacity=0.45)
        for cell, index in layout.repeats.items():
            place = self._looks.view.world.places[index]
            fill, points = self._looks.place(place).terrain.fill, spelled(*layout.shape(cell))
            add(
                group,
                "polygon",
                points=points,
                fill=fill,
                stroke=_GRID_LINE,
                stroke_dasharray="3 3",
            )
            x, y = layout.spot(cell)
            write(group, place.name, (x, y - _NUMBER_HEIGHT + 2), 11, 38, fill=ink_on(fill))

    # ---- Terrain

    def _terrain(self, parent: Element, prefix: str) -> None:
        """The commonest bare terrain lies under all; the others are patches with soft borders."""
        regions: dict[Terrain, list[Place]] = {}
        for place in self._places:
            regions.setdefault(self._looks.place(place).terrain, []).append(place)
        bare = [each for each in regions if each.pattern == "none"]
        base = max(bare, key=lambda each: len(regions[each]), default=Terrain())
        add(parent, "path", d=self._sharp_borders(), fill=base.fill, fill_rule="evenodd")
        regions.pop(base, None)
        for terrain, places in regions.items():
            rings = (list(self._softened(ring)) for ring in self._layout.borders(places))
            add(
                parent,
                "path",
                d="".join(map(smooth_loop, rings)),
                fill=terrain.fill,
                fill_rule="evenodd",
                stroke=darker(terrain.fill, 0.35 if "waves" in terrain.patterns else 0.1),
                stroke_width=1.2,
            )
        definitions = add(parent, "defs")
        for serial, (terrain, places) in enumerate(regions.items()):
            if terrain.pattern != "none":
                self._pattern(parent, definitions, f"{prefix}t{serial}", terrain, places)

    def _pattern(
        self, parent: Element, definitions: Element, id_: str, terrain: Terrain, places: list[Place]
    ) -> None:
        variants = {each: int(99 * wobble(each.index)[0]) % patterns.VARIANTS for each in places}
        for variant in sorted(set(variants.values())):
            patterns.cover(add(definitions, "g", id=f"{id_}-{variant}"), terrain, variant)
        for place, variant in variants.items():
            x, y = self._layout.centre(place)
            add(parent, "use", href=f"#{id_}-{variant}", x=round(x, 1), y=round(y, 1))

    def _softened(self, ring: list[Corner]) -> Iterator[Point]:
        for corner in ring:
            yield from [self._strayed(corner)] * (2 if self._is_sharp(corner) else 1)

    def _is_sharp(self, corner: Corner) -> bool:
        return not self._is_soft or self._layout.is_on_the_rim(corner)

    def _strayed(self, corner: Corner) -> Point:
        """Everything that passes a corner strays alike, so that a river follows a wood's border."""
        (x, y), (across, down) = self._layout.point(corner), wobble(corner)
        stray = 0 if self._is_sharp(corner) else _STRAY
        return x + stray * across, y + stray * down

    def _sharp_borders(self) -> str:
        rings = self._layout.borders(self._places)
        return "".join(straight(list(map(self._layout.point, ring))) + "Z" for ring in rings)

    def _grid(self, parent: Element) -> None:
        layout = self._layout
        inner = (
            straight([layout.point(start), layout.point(end)])
            for place in self._places
            for beyond, start, end in layout.sides(place)
            if layout.grid.places.get(beyond, -1) > place.index
        )
        lines = add(parent, "g", fill="none", stroke=_GRID_LINE)
        add(lines, "path", d="".join(inner), stroke_opacity=0.42, stroke_width=0.9)
        add(lines, "path", d=self._sharp_borders(), stroke_width=2)

    # ---- Edges

    def _edges(self, parent: Element) -> None:
        pairs: dict[Stroke, list[tuple[Place, Place]]] = {}
        bridges, shown = [], set(self._places)
        for a in self._places:
            for b, edge in a.edges.items():
                if self._is_drawn(a, b, shown) and (strokes := self._looks.edge(edge)):
                    for stroke in strokes:
                        pairs.setdefault(stroke, []).append((a, b))
                    ways = [each.width for each in strokes if each.runs == "across"]
                    banks = [it.width for it in strokes if (it.runs, it.line) == ("along", "cased")]
                    bridges += [(a, b, max(ways), max(banks))] if ways and banks else []
        for stroke in in_drawing_order(pairs):
            draw_stroke(parent, stroke, "".join(self._courses(stroke, pairs[stroke])))
        for a, b, way, water in bridges:
            for start, end in self._layout.ways(a, b):
                self._bridge(parent, start, end, way, water)

    def _is_drawn(self, a: Place, b: Place, shown: set[Place]) -> bool:
        """Each edge is drawn once. One across a seam shows even if its other end does not."""
        if b in shown or self._layout.area(b):
            return a < b and b in shown
        return len(self._layout.ways(a, b)) > 1

    def _courses(self, stroke: Stroke, pairs: list[tuple[Place, Place]]) -> Iterator[str]:
        layout, place_at = self._layout, self._layout.grid.place_at
        inner, sides = [], []
        for a, b in pairs:
            ways = layout.ways(a, b)
            if stroke.runs == "across":
                yield from map(straight, ways if ways[1:] else ())
                inner += [] if ways[1:] else [(a, b)]
                continue
            found = [
                (start, end)
                for here, there in [(a, b), (b, a)][: len(ways)]
                for beyond, start, end in layout.sides(here)
                if place_at(beyond) == there.index
            ]
            sides += found
            # Squares that share only a corner get a short bar through it.
            yield from (_bar(*way) for way in ways if not found)
        yield from (smooth(list(map(layout.centre, chain))) for chain in chains(inner))
        curve = smooth if self._is_soft else straight
        yield from (curve(list(map(self._strayed, chain))) for chain in chains(sides))

    def _bridge(self, parent: Element, start: Point, end: Point, way: float, water: float) -> None:
        across, along = way / 2 + 1.5, water / 2 + 4
        parapets = (
            straight([(x + flare, -along - 3), (x, -along), (x, along), (x + flare, along + 3)])
            for x, flare in ((across, 3), (-across, -3))
        )
        turned = placed(*between(start, end), degrees=heading(start, end))
        draw_stroke(add(parent, "g", transform=turned), _PARAPET, "".join(parapets))

    def _numbers(self, parent: Element) -> None:
        layout, numbers = self._layout, add(parent, "g", fill=shade(Terrain().fill, 0.58))
        for place in self._places:
            (x, y), terrain = layout.centre(place), self._looks.place(place).terrain
            at = layout.on_the_board((x, y - _NUMBER_HEIGHT), 15)
            if layout.background or is_dark(terrain.fill):
                write(numbers, place.name, at, 9, 38, PAPER)
            else:
                write(
                    numbers, place.name, at, 9, 38, fill=None if terrain.pattern == "none" else INK
                )


def _bar(start: Point, end: Point) -> str:
    (x, y), across, down = between(start, end), (end[1] - start[1]) / 8, (start[0] - end[0]) / 8
    return straight([(x - across, y - down), (x + across, y + down)])
