"""The printed face of a map of areas: a box for each, and a line for each edge."""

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
from hexlex.render.svg.geometry import Box, Point, heading, smooth
from hexlex.render.svg.layout import AREA_WIDTH, AreaLayout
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


def link_strokes(looks: Looks, a: Place, b: Place) -> list[Stroke]:
    """Every edge needs a line, so one with no way across it gets a plain one."""
    strokes = looks.edge(a.edges[b])
    if any(each.runs == "across" for each in strokes):
        return strokes
    is_wet = any(looks.place(each).terrain.pattern == "waves" for each in (a, b))
    return [_SEA_LINK if is_wet else _LINK, *strokes]


class AreaGround:
    def __init__(self, layout: AreaLayout, looks: Looks, places: Sequence[Place]) -> None:
        self._layout = layout
        self._looks = looks
        self._places = places

    def draw(self, parent: Element) -> None:
        for place in self._places:
            self._area(parent, place, self._layout.frame(place))
        # A line that passed under an area in its way would seem to end there.
        self._links(parent)
        targets = add(parent, "g", fill="none", pointer_events="all")
        for place in self._places:
            frame = self._layout.frame(place)._asdict()
            shape = add(
                targets, "rect", class_="hx-place", data_place=place.name, **frame, rx=_ROUNDING
            )
            entitle(shape, place.name)

    def _links(self, parent: Element) -> None:
        paths: dict[Stroke, list[str]] = {}
        bars: list[tuple[Stroke, list[Point]]] = []
        pairs = dict.fromkeys((min(a, b), max(a, b)) for a in self._places for b in a.edges)
        for a, b in pairs:
            points = self._layout.link(a, b)
            for stroke in link_strokes(self._looks, a, b):
                if stroke.runs == "across":
                    paths.setdefault(stroke, []).append(smooth(points))
                else:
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

    def _area(self, parent: Element, place: Place, frame: Box) -> None:
        look, (_, _, width, height) = self._looks.place(place), frame
        fill, border = look.terrain.fill, darker(look.terrain.fill, 0.6)
        inside = replace(look.terrain, fill=lighter(fill, 0.78 if is_dark(fill) else 0.5))
        group = add(parent, "g", transform=placed(frame.x, frame.y))
        box = {"width": width, "height": height, "rx": _ROUNDING}
        add(group, "rect", x=2, y=3, **box, fill=INK, opacity=0.25)
        add(group, "rect", **box, fill=inside.fill)
        for across, down in _STAMPS:
            patterns.stamp(group, inside, (across * width, down * height))
        r = _ROUNDING
        header = f"M0 {HEADER}V{r}q0-{r} {r}-{r}H{width - r}q{r} 0 {r} {r}V{HEADER}Z"
        add(group, "path", d=header, fill=fill, stroke=border, stroke_width=0.8)
        add(group, "rect", **box, fill="none", stroke=border, stroke_width=2)
        words = add(group, "g", font_family=SERIF, fill=ink_on(fill))
        _heading(words, titled(place.name), look.name)


def _heading(parent: Element, title: str, name: str) -> None:
    room, middle = AREA_WIDTH - 16, HEADER / 2 + 0.5
    if name in ("", title):
        write(parent, title, (AREA_WIDTH / 2, middle), 18, room, font_weight="bold")
        return
    aside = min(text_width(name, 14), room / 2)
    write(parent, title, (8, middle), 18, room - aside - 4, font_weight="bold", text_anchor="start")
    write(parent, name, (8 + room, middle), 14, aside, font_style="italic", text_anchor="end")
