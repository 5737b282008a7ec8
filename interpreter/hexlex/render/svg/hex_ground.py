"""The printed face of a hex map: terrain, rivers, roads, the grid and its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from hexlex.core.values import Place
from hexlex.render.svg import patterns
from hexlex.render.svg.colours import INK, PAPER, darker, is_dark, shade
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
from hexlex.render.svg.layout import Corner, HexLayout
from hexlex.render.svg.looks import Stroke, Terrain
from hexlex.render.svg.strokes import draw_stroke, in_drawing_order
from hexlex.render.svg.styling import Looks

_GRID_LINE = "#4f4733"
_PARAPET = Stroke(stroke=INK, width=1.8)
_STRAY = 4.5
_NUMBER_HEIGHT = 27.5


class HexGround:
    def __init__(self, layout: HexLayout, looks: Looks, places: Sequence[Place]) -> None:
        self._layout = layout
        self._looks = looks
        self._places = places

    def draw(self, parent: Element, prefix: str) -> None:
        """A picture is taken to show the terrain and the edges already."""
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
                stroke=darker(terrain.fill, 0.35 if terrain.pattern == "waves" else 0.1),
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
            yield from [self._strayed(corner)] * (2 if self._layout.is_on_the_rim(corner) else 1)

    def _strayed(self, corner: Corner) -> Point:
        """Everything that passes a corner strays alike, so that a river follows a wood's border."""
        (x, y), (across, down) = self._layout.point(corner), wobble(corner)
        stray = 0 if self._layout.is_on_the_rim(corner) else _STRAY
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
            if beyond is not None and beyond > place.index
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
                if a < b and b in shown and (strokes := self._looks.edge(edge)):
                    for stroke in strokes:
                        pairs.setdefault(stroke, []).append((a, b))
                    ways = [each.width for each in strokes if each.runs == "across"]
                    banks = [it.width for it in strokes if (it.runs, it.line) == ("along", "cased")]
                    bridges += [(a, b, max(ways), max(banks))] if ways and banks else []
        for stroke in in_drawing_order(pairs):
            draw_stroke(parent, stroke, "".join(map(smooth, self._courses(stroke, pairs[stroke]))))
        for bridge in bridges:
            self._bridge(parent, *bridge)

    def _courses(self, stroke: Stroke, pairs: list[tuple[Place, Place]]) -> Iterator[list[Point]]:
        if stroke.runs == "across":
            return (list(map(self._layout.centre, chain)) for chain in chains(pairs))
        sides = (self._layout.side(a, b) for a, b in pairs)
        return (list(map(self._strayed, chain)) for chain in chains(sides))

    def _bridge(self, parent: Element, a: Place, b: Place, way: float, water: float) -> None:
        start, end = self._layout.centre(a), self._layout.centre(b)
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
