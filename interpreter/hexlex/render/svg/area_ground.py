"""The printed face of a map's areas: a box or an outline for each, and a line for each edge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from xml.etree.ElementTree import Element

from hexlex.core.values import Place
from hexlex.core.wording import titled
from hexlex.render.svg import patterns
from hexlex.render.svg.colours import INK, PAPER, darker, ink_on, is_dark, lighter
from hexlex.render.svg.elements import SERIF, add, entitle, placed, text_width, write
from hexlex.render.svg.geometry import Box, Point, heading, smooth, spelled, straight
from hexlex.render.svg.layout import Layout
from hexlex.render.svg.looks import Stroke
from hexlex.render.svg.strokes import draw_stroke, in_drawing_order
from hexlex.render.svg.styling import Looks

HEADER = 26
_ROUNDING = 8
_LINK = Stroke("across", "solid", "#5a4a35", 3, "Adjacent")
_SEA_LINK = Stroke("across", "dashed", "#2b6188", 2.5, "Adjacent by water")
# As shares of a box's width and height.
_STAMPS = (*product((0.15, 0.5, 0.85), (0.38, 0.82)), (0.32, 0.6), (0.68, 0.6))
_BAR = 16
_ROOM_FOR_A_NAME = 120


def link_strokes(layout: Layout, looks: Looks, a: Place, b: Place) -> list[Stroke]:
    """An edge with no way across it gets a plain line, unless its two places are seen to touch."""
    strokes = looks.edge(a.edges[b])
    are_cells = not (layout.area(a) or layout.area(b))
    if are_cells or any(each.runs == "across" for each in strokes) or layout.border(a, b):
        return strokes
    is_wet = any("waves" in looks.place(each).terrain.patterns for each in (a, b))
    return [_SEA_LINK if is_wet else _LINK, *strokes]


class AreaGround:
    def __init__(self, layout: Layout, looks: Looks, places: Sequence[Place]) -> None:
        self._layout = layout
        self._looks = looks
        self._places = places
        self._areas = {place: area for place in places if (area := layout.area(place))}

    def draw(self, parent: Element) -> None:
        # A box may stand inside an outline, as a capital does in its province.
        in_order = sorted(self._areas.items(), key=lambda each: not each[1].outline)
        for place, (frame, outline) in in_order:
            if outline:
                self._outlined(parent, place, frame, outline)
            else:
                self._box(parent, place, frame)
        # A line that passed under an area in its way would seem to end there.
        self._links(parent)
        for place, (frame, outline) in in_order:
            if outline:
                self._name(parent, place, frame)
        targets = add(parent, "g", fill="none", pointer_events="all")
        for place, (frame, outline) in in_order:
            tag = "polygon" if outline else "rect"
            shape = (
                {"points": spelled(*outline)} if outline else frame._asdict() | {"rx": _ROUNDING}
            )
            entitle(
                add(targets, tag, class_="hx-place", data_place=place.name, **shape), place.name
            )

    def _name(self, parent: Element, place: Place, frame: Box) -> None:
        """An outline has room round its frame, so a long name may stand out of that."""
        text = ", ".join(
            dict.fromkeys(filter(None, [titled(place.name), self._looks.place(place).name]))
        )
        at, room = (frame.centre[0], frame.y + HEADER / 2), max(frame.width, _ROOM_FOR_A_NAME)
        write(parent, text, at, 18, room, PAPER, font_family=SERIF, font_weight="bold", fill=INK)

    def _links(self, parent: Element) -> None:
        layout, paths = self._layout, dict[Stroke, list[str]]()
        bars: list[tuple[Stroke, list[Point]]] = []
        pairs = dict.fromkeys((min(a, b), max(a, b)) for a in self._places for b in a.edges)
        for a, b in (pair for pair in pairs if layout.area(pair[1])):
            for stroke in link_strokes(layout, self._looks, a, b):
                if stroke.runs == "across":
                    paths.setdefault(stroke, []).append(smooth(layout.link(a, b)))
                elif border := layout.border(a, b):
                    paths.setdefault(stroke, []).extend(map(straight, border))
                else:
                    points = layout.link(a, b)
                    bars.append((stroke, points[(len(points) - 1) // 2 :]))
        for stroke in in_drawing_order(paths):
            path = "".join(paths[stroke])
            if self._layout.background:
                halo = Stroke(stroke=PAPER, width=stroke.width + 4)
                draw_stroke(add(parent, "g", opacity=0.55), halo, path)
            draw_stroke(parent, stroke, path)
        for stroke, (middle, onwards, *_) in bars:
            turned = add(parent, "g", transform=placed(*middle, degrees=heading(middle, onwards)))
            draw_stroke(turned, stroke, f"M-{_BAR} 0H{_BAR}")

    def _outlined(self, parent: Element, place: Place, frame: Box, outline: list[Point]) -> None:
        """A picture shows through it."""
        terrain, is_seen_through = self._looks.place(place).terrain, self._layout.background
        add(
            parent,
            "polygon",
            points=spelled(*outline),
            fill=terrain.fill,
            fill_opacity=0.3 if is_seen_through else None,
            stroke=darker(terrain.fill, 0.6),
            stroke_width=2,
        )
        if not is_seen_through:
            spots = ((frame.x + x * frame.width, frame.y + y * frame.height) for x, y in _STAMPS)
            patterns.scatter(parent, terrain, spots)

    def _box(self, parent: Element, place: Place, frame: Box) -> None:
        look, (_, _, width, height) = self._looks.place(place), frame
        fill, border = look.terrain.fill, darker(look.terrain.fill, 0.6)
        inside = replace(look.terrain, fill=lighter(fill, 0.78 if is_dark(fill) else 0.5))
        group = add(parent, "g", transform=placed(frame.x, frame.y))
        box = {"width": width, "height": height, "rx": _ROUNDING}
        add(group, "rect", x=2, y=3, **box, fill=INK, opacity=0.25)
        add(group, "rect", **box, fill=inside.fill)
        patterns.scatter(group, inside, ((x * width, y * height) for x, y in _STAMPS))
        r = _ROUNDING
        header = f"M0 {HEADER}V{r}q0-{r} {r}-{r}H{width - r}q{r} 0 {r} {r}V{HEADER}Z"
        add(group, "path", d=header, fill=fill, stroke=border, stroke_width=0.8)
        add(group, "rect", **box, fill="none", stroke=border, stroke_width=2)
        words = add(group, "g", font_family=SERIF, fill=ink_on(fill))
        _heading(words, width, titled(place.name), look.name)


def _heading(parent: Element, width: float, title: str, name: str) -> None:
    room, middle = width - 16, HEADER / 2 + 0.5
    if name in ("", title):
        write(parent, title, (width / 2, middle), 18, room, font_weight="bold")
        return
    aside = min(text_width(name, 14), room / 2)
    write(parent, title, (8, middle), 18, room - aside - 4, font_weight="bold", text_anchor="start")
    write(parent, name, (8 + room, middle), 14, aside, font_style="italic", text_anchor="end")
