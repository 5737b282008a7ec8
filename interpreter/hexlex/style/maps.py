"""What a style says of one map: where its places lie, and the picture behind them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist
from xml.parsers import expat

from hexlex.board.board import Board
from hexlex.board.near_labels import NearLabels
from hexlex.core.diagnostics import Report, error
from hexlex.core.effort import spend
from hexlex.core.wording import quoted
from hexlex.files.folder import Folder
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence
from hexlex.style.outlines import Point, encloses, roomy_point

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_STEPS_A_POINT = 100
_LEAST_TURN = 0.005
_INSIDE = ("#", "data:image/png", "data:image/jpeg", "data:image/webp")
_LINK_IN_CSS = re.compile(r"""url\(\s*+['"]?+\s*+(?!#|data:)|@import|\\""", re.IGNORECASE)


@dataclass(frozen=True)
class Background:
    """`pins` are the centres of three places in the picture, if it is fitted to them."""

    media_type: str
    data: bytes
    size: tuple[int, int]
    pins: dict[int, Point] = field(default_factory=dict)


@dataclass(frozen=True)
class MapStyle:
    """`positions` and `outlines` are the areas', by their index. Each outline has a position.

    On a grid, `pins` are the positions of two cells, which tie those units to it. They tie the
    picture to it too, unless that has pins of its own.
    """

    positions: dict[int, Point] = field(default_factory=dict)
    outlines: dict[int, list[Point]] = field(default_factory=dict)
    pins: dict[int, Point] = field(default_factory=dict)
    background: Background | None = None


def read_map_style(written: Mapping, board: Board, folder: Folder, report: Report) -> MapStyle:
    picture, background = written.mapping("background"), None
    style, taken = MapStyle(), dict[Point, str]()
    for place, key, node in _by_place(written.mapping("positions"), board, report):
        (style.positions if place in board.areas else style.pins)[place] = position = _pair(node)
        if (first := taken.setdefault(position, key.text)) != key.text:
            message = f"`{key.text}` has the same position as `{first}`"
            report.error("bad-value", message, key.span, "move one of them")
    for place, key, node in _by_place(written.mapping("outlines"), board, report):
        with report.collecting():
            _read_outline(style, board, place, key, node)
    named = {*written.mapping("positions").keys, *written.mapping("outlines").keys}
    if named <= board.names.keys():
        _check_positions(written, board, style, report)
    if name := picture.scalar("image"):
        data = folder.read_bytes(name.text, name.span)
        media_type, size = media_type_of(data, name), _pair(picture.values["size"])
        pins = _read_pins(picture, board, style, report) if "pins" in picture else {}
        background = Background(media_type, data, size, pins)
    return MapStyle(style.positions, style.outlines, style.pins, background)


def _by_place(given: Mapping, board: Board, report: Report) -> Iterator[tuple[int, Scalar, Node]]:
    near = NearLabels(board.names)
    for key, node in given.entries():
        if key.text in board.names:
            yield board.names[key.text], key, node
        else:
            message = f"this map has no place `{key.text}`"
            report.error("unknown-place", message, key.span, near.suggest(key.text))


def _pair(node: Node) -> tuple[int, int]:
    assert isinstance(node, Sequence)
    x, y = (int(each.text) for each in node.items if isinstance(each, Scalar))
    return x, y


def _read_outline(style: MapStyle, board: Board, place: int, key: Scalar, node: Node) -> None:
    if place not in board.areas:
        message = f"`{key.text}` lies on the grid, which gives it its outline"
        raise error("bad-value", message, key.span, "give outlines to `areas` only")
    assert isinstance(node, Sequence)
    spend(_STEPS_A_POINT * len(node.items), key.span)
    ring = style.outlines[place] = list(map(_pair, node.items))
    if (inside := roomy_point(ring)) is None:
        message = f"the outline of `{key.text}` encloses nothing"
        raise error("bad-value", message, key.span, "give at least three corners, not in one line")
    if not encloses(ring, style.positions.setdefault(place, inside)):
        message = f"the position of `{key.text}` is not inside its outline"
        advice = f"remove it, or use one such as `[{inside[0]:.0f}, {inside[1]:.0f}]`"
        raise error("bad-value", message, key.span, advice)


def _read_pins(picture: Mapping, board: Board, style: MapStyle, report: Report) -> dict[int, Point]:
    written, span, grid = picture.mapping("pins"), picture.keys["pins"].span, board.grid
    pins: dict[int, Point] = {it: _pair(node) for it, _, node in _by_place(written, board, report)}
    if not written.keys.keys() <= board.names.keys():
        return {}
    centres = [
        grid.tiling.point(grid.cells[each]) if grid else style.positions[each]
        for each in pins
        if (each not in board.areas if grid else each in style.positions)
    ]
    if len(centres) != 3 or len(written.keys) != 3:
        what = grid.tiling.plural if grid else "areas that have a position or an outline"
        raise error("bad-value", f"`pins` needs three {what}", span, "pick them near three corners")
    on_the_map, in_the_picture = _turn(*centres), _turn(*pins.values())
    if min(abs(on_the_map), abs(in_the_picture)) < _LEAST_TURN:
        message = "these three pins lie in a line, or nearly so"
        raise error("bad-value", message, span, "pick places near three corners of the map")
    if on_the_map * in_the_picture < 0:
        message = "these pins would show the picture in a mirror"
        raise error("bad-value", message, span, "see whether two of them have changed places")
    return pins


def _turn(a: Point, b: Point, c: Point) -> float:
    """A triangle's height over its longest side. It is negative if it runs anticlockwise."""
    longest = max(dist(a, b), dist(b, c), dist(c, a), 1e-9)
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / longest**2


def _check_positions(written: Mapping, board: Board, style: MapStyle, report: Report) -> None:
    needs_pins = "background" in written and "pins" not in written.mapping("background")
    keys = map(written.keys.get, ["positions", "outlines", *["background"] * needs_pins])
    heading = next(filter(None, keys), None)
    if heading is None:
        return
    if board.grid is None:
        placed = style.positions.keys() | style.outlines.keys()
        if lacking := [board.labels[each] for each in board.areas if each not in placed]:
            message = f"there is no position for {quoted(lacking)}"
            advice = "add `NAME: [x, y]` to `positions`; until then it is drawn below the others"
            report.warning("no-position", message, heading.span, advice)
        return
    cells = board.grid.tiling.plural
    if not needs_pins and not style.positions:
        if style.pins or "outlines" not in written:
            message = f"{cells} lie where their grid puts them"
            advice = "remove `positions`"
            advice += "" if "background" in written else ", or add the `background` that they pin"
            report.error("bad-value", message, heading.span, advice)
    elif len(style.pins) != 2:
        what = "a picture behind" if needs_pins else "placing a box beside"
        message = f"{what} {cells} needs the `positions` of two of them"
        units = "the picture's pixels" if needs_pins else "the same units"
        advice = f"give the centres of two {cells} that lie far apart, in {units}"
        report.error("bad-value", message, heading.span, advice)


def media_type_of(data: bytes, name: Scalar) -> str:
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, data):
            return media_type
    try:
        _SvgVetter(name).read(data)
    except (expat.ExpatError, LookupError, ValueError):
        message = f"`{name.text}` is not a PNG, JPEG, WebP or SVG picture"
        raise error("bad-picture", message, name.span, "save it as one of those") from None
    return "image/svg+xml"


class _SvgVetter:
    """A browser runs and fetches nothing for an embedded picture, but other programs may."""

    def __init__(self, name: Scalar) -> None:
        self._name = name
        self._open: list[str] = []

    def read(self, data: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text, parser.buffer_size = True, len(data) + 1
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = lambda *_: self._refuse("declares an entity")
        parser.ProcessingInstructionHandler = self._instruction
        parser.Parse(data, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._open and tag != "svg":
            raise ValueError(tag)
        self._open.append(tag)
        if tag in ("script", "foreignObject") or any(key.startswith("on") for key in attributes):
            self._refuse("holds a script or a web page")
        for key, value in attributes.items():
            if key.rpartition(":")[2] == "href" and not value.strip().startswith(_INSIDE):
                self._refuse("links to another file")
            if ":" not in key:
                self._css(value)

    def _instruction(self, target: str, _: str) -> None:
        if target == "xml-stylesheet":
            self._refuse("links to another file")

    def _text(self, text: str) -> None:
        if self._open[-1:] == ["style"]:
            self._css(text)

    def _css(self, text: str) -> None:
        if _LINK_IN_CSS.search(text):
            self._refuse("links to another file")

    def _refuse(self, fault: str) -> None:
        message = f"the picture `{self._name.text}` {fault}"
        raise error("bad-picture", message, self._name.span, "save it as plain SVG, or as a PNG")
