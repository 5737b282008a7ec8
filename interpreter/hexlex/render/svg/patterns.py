"""What is drawn on the ground, so that terrain can be told apart without colour.

A pattern is a stamp, repeated at some spots round a place's centre. Unlike a tiled fill, it is
never cut off at a border, and it keeps clear of the hex's number.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import cycle
from xml.etree.ElementTree import Element

from hexlex.render.svg.colours import darker, lighter, mixed, shade
from hexlex.render.svg.elements import add, placed
from hexlex.render.svg.geometry import Point, wobble
from hexlex.render.svg.looks import Terrain

VARIANTS = 3
_DENSE = (
    *((-15, -14), (0, -12), (15, -14), (-24, 0), (-8, 0), (9, 1), (24, 0)),
    *((-16, 13), (0, 13), (16, 13), (-8, 25), (8, 25)),
)
_SPARSE = ((-13, -11), (14, -9), (-19, 7), (18, 9), (0, 0), (-1, 21))
_FEW = ((11, -6), (-14, 2), (6, 19))
_BLOCKS = (
    *((-11, -13), (10, -13), (-25, -1), (-10, -1), (10, 0), (25, 0)),
    *((-19, 12), (-6, 12), (11, 13), (-7, 25), (9, 25)),
)
_SHARED = ((-11, -13), (11, -13), (22, 2), (0, 2), (-22, 2), (-15, 17), (1, 23), (16, 17))
_ROWS = tuple((x, y) for y in (-13, -1, 11, 23) for x in range(-24, 25, 12) if abs(x) + abs(y) < 38)


def _lines(path: str, share: float, width: float) -> Callable[[Element, str], None]:
    def draw(parent: Element, fill: str) -> None:
        add(parent, "path", d=path, fill="none", stroke=shade(fill, share), stroke_width=width)

    return draw


def _tree(parent: Element, fill: str) -> None:
    crown = "M-5-3" + "".join(
        f"A3.7 3.7 0 0 1 {to}" for to in ("1-6", "6-1", "2 5", "-4 4", "-5-3")
    )
    leaves = mixed(darker(fill, 0.2), "#4f8a3c", 0.3)
    add(parent, "path", d=crown, fill=darker(leaves, 0.35), transform=placed(1, 1.2))
    add(parent, "path", d=crown, fill=leaves, stroke=darker(leaves, 0.3), stroke_width=0.6)
    add(parent, "circle", cx=-1.4, cy=-1.8, r=2.3, fill=lighter(leaves, 0.2))


def _hill(parent: Element, fill: str) -> None:
    add(parent, "path", d="M-14 5Q-2-15 14 5Z", fill=lighter(fill, 0.22))
    add(parent, "path", d="M0-5Q7-4 14 5H4Q5-1 0-5Z", fill=darker(fill, 0.16))
    _lines("M-14 5Q-2-15 14 5", 0.45, 1.2)(parent, fill)


def _peak(parent: Element, fill: str) -> None:
    add(parent, "path", d="M-12 7L0-11 12 7Z", fill=lighter(fill, 0.4))
    add(parent, "path", d="M0-11L12 7H2L-1 1 2-3Z", fill=darker(fill, 0.35))
    _lines("M-12 7L0-11 12 7", 0.55, 1.2)(parent, fill)


def _building(parent: Element, fill: str) -> None:
    roof = mixed(darker(fill, 0.3), "#a2503a", 0.5)
    add(parent, "path", d="M-4-3H6.5V5H-4Z", fill=darker(fill, 0.5))
    add(parent, "path", d="M-5-4H5V4H-5Z", fill=roof, stroke=darker(roof, 0.5), stroke_width=0.6)
    add(parent, "path", d="M-4.7-3.7H4.7V0H-4.7Z", fill=lighter(roof, 0.28))


def _rock(parent: Element, fill: str) -> None:
    stones = "M-6 2l2-5 4-1 3 4-2 3ZM4 4l2-3 3 2-1 2Z"
    add(parent, "path", d=stones, fill=shade(fill, 0.2), stroke=shade(fill, 0.5), stroke_width=0.7)


@dataclass(frozen=True)
class _Pattern:
    """`stray` is how far a stamp may lie from its spot, and `turn` how many degrees askew."""

    stamp: Callable[[Element, str], None]
    spots: tuple[Point, ...]
    stray: float = 0
    turn: float = 0


PATTERNS = {
    "trees": _Pattern(_tree, _DENSE, 2.6),
    "hills": _Pattern(_hill, _FEW, 3.5),
    "peaks": _Pattern(_peak, _FEW, 3),
    "marsh": _Pattern(_lines("M-7 2H7M-3 5H4M0 2V-5M-2 2L-4.5-3M2 2L4.5-3", 0.5, 0.9), _SPARSE, 2),
    "waves": _Pattern(_lines("M-10 0q2.5-3.5 5 0t5 0t5 0t5 0", 0.25, 1.1), _FEW, 3),
    "buildings": _Pattern(_building, _BLOCKS, 1.5, 14),
    "crops": _Pattern(_lines("M0 4V-4M-2.5-3L0 0 2.5-3M-2.5 0L0 3 2.5 0", 0.38, 0.8), _ROWS),
    "rocks": _Pattern(_rock, _SPARSE, 3, 60),
    "dots": _Pattern(_lines("M-3-2h.1M3 0h.1M-1 4h.1", 0.42, 1.8), _DENSE, 2, 90),
    "hatch": _Pattern(_lines("M-4 4L4-4", 0.4, 1.2), _ROWS),
    "crosshatch": _Pattern(_lines("M-3 3L3-3M-3-3L3 3", 0.4, 1), _ROWS),
    "unknown": _Pattern(_lines("M-3-3a3 3 0 1 1 4.5 2.6Q0 .6 0 2.4M0 5.4v.2", 0.5, 1.4), _FEW),
    "stripes": _Pattern(_lines("M-6 0H6", 0.35, 1.4), _ROWS),
}


def scatter(parent: Element, terrain: Terrain, spots: Iterable[Point]) -> None:
    """A stamp on each spot. Several patterns take turns."""
    for at, name in zip(spots, cycle(terrain.patterns)):
        if name in PATTERNS:
            _stamp(parent, PATTERNS[name], terrain.fill, at)


def cover(parent: Element, terrain: Terrain, variant: int = 0) -> None:
    """A hex's worth of the pattern, round the origin. Several patterns share out its spots."""
    mixed_in = [PATTERNS[name] for name in terrain.patterns if name in PATTERNS]
    if not mixed_in:
        return
    spots = _SHARED if mixed_in[1:] else mixed_in[0].spots
    for (x, y), pattern in zip(spots, cycle(mixed_in)):
        (across, down), (size, turn) = wobble(x, y, variant), wobble(variant, y, x)
        at = x + across * pattern.stray, y + down * pattern.stray
        scale = 1 + 0.14 * size * bool(pattern.stray)
        _stamp(parent, pattern, terrain.fill, at, scale, turn * pattern.turn)


def _stamp(
    parent: Element, pattern: _Pattern, fill: str, at: Point, scale: float = 1, turn: float = 0
) -> None:
    pattern.stamp(
        add(parent, "g", transform=placed(*at, scale, turn), stroke_linecap="round"), fill
    )
