"""Rivers, roads and other lines."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from hexlex.render.svg.colours import darker
from hexlex.render.svg.elements import add, number
from hexlex.render.svg.looks import Stroke


def draw_stroke(parent: Element, stroke: Stroke, path: str) -> None:
    width, colour = stroke.width, stroke.stroke
    group = add(parent, "g", fill="none", stroke=colour, stroke_linecap="round")

    def dashes(*lengths: float) -> str:
        return " ".join(map(number, lengths))

    if stroke.line == "cased":
        add(group, "path", d=path, stroke=darker(colour, 0.52), stroke_width=width + 0.8)
        width = max(width - 1.4, 0.6)
    elif stroke.line == "ticked":
        ticks = add(group, "path", d=path, stroke_width=width + 6, stroke_linecap="butt")
        ticks.set("stroke-dasharray", dashes(1.5, 7))
    pattern = {"dashed": dashes(width + 4, 2 * width + 2), "dotted": dashes(0.1, 1.6 * width + 1)}
    add(group, "path", d=path, stroke_width=width, stroke_dasharray=pattern.get(stroke.line))


def in_drawing_order(strokes: Iterable[Stroke]) -> list[Stroke]:
    """Ways pass over borders, and narrow lines over wide ones."""
    return sorted(strokes, key=lambda each: (each.runs == "across", -each.width, each.label))
