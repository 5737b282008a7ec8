"""The pictures on counters: the customary boxes of military maps, and a few silhouettes."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from hexlex.render.svg.colours import darker, is_dark, lighter, mixed
from hexlex.render.svg.elements import add, placed
from hexlex.render.svg.looks import Face

_CROSS = "M-11-7L11 7M-11 7L11-7"
_TRACK = "M-3.5-3.6h7a3.6 3.6 0 0 1 0 7.2h-7a3.6 3.6 0 0 1 0-7.2Z"
_SHOT = "M-1.8 0a1.8 1.8 0 0 0 3.6 0a1.8 1.8 0 0 0-3.6 0Z"
# What is drawn in the box: its lines, and what is filled in.
BOXED = {
    "box": ("", ""),
    "infantry": (_CROSS, ""),
    "armour": (_TRACK, ""),
    "mechanized": (_CROSS + _TRACK, ""),
    "motorized": (_CROSS + "M0-7V7", ""),
    "cavalry": ("M-11 7L11-7", ""),
    "artillery": ("", _SHOT),
    "self_propelled": (_TRACK, _SHOT),
    "engineers": ("M-6 3V-2.5H6V3M0-2.5V3", ""),
    "anti_tank": ("M-11 7L0-7 11 7", ""),
    "anti_aircraft": ("M-11 7Q0-7 11 7", ""),
    "airborne": (_CROSS + "M-4.5 6q2.2-4 4.5 0q2.2-4 4.5 0", ""),
    "headquarters": ("M-11-2H11", "M-11-7H11V-2H-11Z"),
    "supply": ("M-11 3H11", ""),
}
_SOLDIER = (
    "M-2.2-7.2a2.2 2.2 0 1 1 4.4 0a2.2 2.2 0 1 1-4.4 0Z"
    "M-2.6-4.4H2L3.8-2.4 7.6-7.4 8.4-6.8 3.6 .6"
    "L2 0 2.2 1.6 4.2 9H1.8L0 3.4-2.2 9H-4.6L-2.4 1-3.6-1Z"
)
SILHOUETTES = {
    "soldier": (_SOLDIER, (-1,)),
    "soldiers": (_SOLDIER, (-10, -1, 8)),
    "ship": ("M-14 2H15L11 7H-12ZM-7 2V-2H-3V-8H-1V-2H2V-5H5V-1H11V0H7V2Z", (0,)),
    "sail": ("M-11 4.5H12L8 9H-8ZM0-9Q7-4 8.5 3H0ZM-1.6-7V3H-9.5Z", (0,)),
    "horse": (
        "M-7-2.5H2L5.5-7.5 6-9.5 7.4-7.8 11.5-4 10.4-2.6 7.6-4 6 1 5.2 2.6 5.8 9H4L2.8 3.2H-3.5"
        "L-5.6 5.6-5 9H-6.8L-8 5.2-7.6 2.4-8.4-.6-10.2 4.4-11.6 3.6-9.8-1.6Z",
        (0,),
    ),
    "aircraft": ("M0-9L1.6-6V-3L12 0V2H1.4L1 6 4.5 8V9H-4.5V8L-1 6-1.4 2H-12V0L-1.6-3V-6Z", (0,)),
    "star": ("M0-8.5L2.1-2.4H8.6L3.4 1.5 5.3 7.8 0 4-5.3 7.8-3.4 1.5-8.6-2.4H-2.1Z", (0,)),
}


def draw_symbol(parent: Element, face: Face, ink: str) -> None:
    """Round the origin, about 22 by 14."""
    if face.symbol in BOXED:
        lines, solid = BOXED[face.symbol]
        inside = darker(face.fill, 0.22) if is_dark(face.fill) else lighter(face.fill, 0.5)
        pen = add(parent, "g", stroke=ink, stroke_width=1.2)
        add(pen, "rect", x=-11, y=-7, width=22, height=14, fill=inside)
        for path, fill in (lines, "none"), (solid, ink):
            if path:
                add(pen, "path", d=path, fill=fill)
    elif face.symbol in SILHOUETTES:
        path, offsets = SILHOUETTES[face.symbol]
        for x in offsets:
            add(parent, "path", d=path, fill=ink, transform=placed(x, 0, 0.94))
    elif face.symbol == "tank":
        _tank(parent, face, ink)


def _tank(parent: Element, face: Face, ink: str) -> None:
    """From above, so that it can face one way and aim another."""
    hour = 3 if face.facing is None else face.facing
    plate = mixed(face.fill, ink, 0.3)
    hull = add(parent, "g", transform=placed(0, 0, degrees=30 * hour), stroke=ink, stroke_width=0.7)
    add(hull, "path", d="M-6.2-8H-4.2V8.6H-6.2ZM6.2-8H4.2V8.6H6.2Z", fill=ink)
    add(hull, "path", d="M-4.2-7.2H4.2V8H-4.2ZM-4.2-5.4H4.2M-2.6 5.4H2.6M-2.6 7H2.6", fill=plate)
    turned = placed(0, 0, degrees=30 * (hour if face.aim is None else face.aim))
    gun = add(parent, "g", transform=turned, stroke=ink, stroke_width=0.8)
    add(gun, "path", d="M-.5-3V-11.8H.5V-3Z", fill=ink)
    add(gun, "path", d="M-2-4H2L3.6-.5 3 4H-3L-3.6-.5Z", fill=lighter(face.fill, 0.25))
