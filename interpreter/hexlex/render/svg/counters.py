"""One counter or marker, drawn round the origin."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, radians, sin
from xml.etree.ElementTree import Element

from hexlex.render.svg.colours import INK, WHITE, darker, ink_on, lighter
from hexlex.render.svg.elements import add, placed, text_width, write
from hexlex.render.svg.geometry import Box, Point
from hexlex.render.svg.looks import Face, Marker
from hexlex.render.svg.symbols import draw_symbol

SIZE = 46
_HALF = SIZE / 2
_CARD = Box(-_HALF, -_HALF, SIZE, SIZE)
_HALO = "#ffd21f"
MARKER_HEIGHT = 11
_MARKER_TEXT, _WIDEST_TAB, _MOST_TABS = 8, 26, 4


def draw_counter(
    parent: Element, face: Face, markers: Sequence[Marker] = (), *, lit: bool = False
) -> None:
    card = _CARD._asdict()
    if lit:
        add(parent, "rect", **_CARD.grown(5)._asdict(), rx=8, fill=_HALO, stroke=INK)
    add(parent, "path", d="M-21-20H22q3 0 3 3V23q0 3-3 3H-18q-3 0-3-3Z", fill=INK, opacity=0.4)
    add(
        parent,
        "rect",
        class_="hx-face",
        **card,
        rx=4,
        fill=face.fill,
        stroke=darker(face.fill, 0.7),
    )
    add(
        parent,
        "path",
        d="M-21.6 19V-19q0-2.6 2.6-2.6H19",
        fill="none",
        stroke=lighter(face.fill, 0.4),
    )
    draw_print(parent, face)
    _tabs(parent, markers)
    if face.aim is not None and face.aim != face.facing:
        _pointer(parent, face.aim, WHITE, INK)
    if face.facing is not None:
        _pointer(parent, face.facing, INK, WHITE)


def draw_print(parent: Element, face: Face, width: float = SIZE - 1) -> None:
    """What is printed on the cardboard. `width` is that of its stripe."""
    ink = face.ink or ink_on(face.fill)
    if face.stripe:
        add(parent, "rect", x=-width / 2, y=8.6, width=width, height=12.4, fill=face.stripe)
    middle = -2 if face.bottom else 3 if face.top else 0
    large = 1 if face.bottom or face.left or face.right else 1.25
    draw_symbol(add(parent, "g", transform=placed(0, middle, large)), face, ink)
    words = add(parent, "g", fill=ink, font_weight="bold")
    write(words, face.top, (0, -16.4), 8, 41)
    write(words, face.left, (-16.8, middle), 8, 10)
    write(words, face.right, (16.8, middle), 8, 10)
    write(words, face.middle, (0, middle), 13 * large, 22 if face.left or face.right else 40)
    write(words, face.bottom, (0, 14.8), 13, 39, fill=ink_on(face.stripe) if face.stripe else None)


def _pointer(parent: Element, hour: float, fill: str, stroke: str) -> None:
    """An arrowhead just outside the card, which itself stays upright to be read."""
    across, down = sin(radians(30 * hour)), -cos(radians(30 * hour))
    out = min(_HALF / max(abs(across), abs(down)), 30) + 1
    turned = placed(across * out, down * out, degrees=30 * hour)
    add(parent, "path", d="M0-11L7 1 0-1.5-7 1Z", transform=turned, fill=fill, stroke=stroke)


def _tabs(parent: Element, markers: Sequence[Marker]) -> None:
    """From the bottom up, since it is the bottom of a counter that shows in a stack."""
    for index, marker in enumerate(at_most(markers, _MOST_TABS)):
        width = marker_width(marker, _WIDEST_TAB)
        at = _HALF - 3.5 + width / 2, _HALF - (index + 0.5) * (MARKER_HEIGHT + 0.5)
        draw_marker(parent, marker, at, width)


def at_most(markers: Sequence[Marker], most: int) -> Sequence[Marker]:
    if len(markers) <= most:
        return markers
    return [*markers[: most - 1], Marker(f"+{len(markers) - most + 1}")]


def marker_width(marker: Marker, widest: float) -> float:
    return min(max(text_width(marker.text, _MARKER_TEXT) + 5, MARKER_HEIGHT), widest)


def draw_marker(parent: Element, marker: Marker, at: Point, width: float, scale: float = 1) -> None:
    group = add(parent, "g", class_="hx-marker", transform=placed(*at, scale))
    tab = Box(0, 0, 0, 0).grown(width / 2, MARKER_HEIGHT / 2)._asdict()
    add(group, "rect", **tab, rx=2.5, fill=marker.fill, stroke=INK, stroke_width=0.7)
    ink = ink_on(marker.fill)
    write(group, marker.text, (0, 0), _MARKER_TEXT, width - 2, fill=ink, font_weight="bold")
