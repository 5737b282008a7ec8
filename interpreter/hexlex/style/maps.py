"""What a style says of one map: where its places lie, and the picture behind them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from xml.parsers import expat

from hexlex.board.board import Board
from hexlex.board.near_labels import NearLabels
from hexlex.core.diagnostics import Report, error
from hexlex.core.wording import quoted
from hexlex.files.folder import Folder
from hexlex.files.yaml_nodes import Mapping, Scalar

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_INSIDE = ("#", "data:image/png", "data:image/jpeg", "data:image/webp")
_LINK_IN_CSS = re.compile(r"""url\(\s*+['"]?+\s*+(?!#|data:)|@import|\\""", re.IGNORECASE)


@dataclass(frozen=True)
class Background:
    media_type: str
    data: bytes
    size: tuple[int, int]


@dataclass(frozen=True)
class MapStyle:
    """`positions` are by the place's index. On a hex map they are the two that pin the picture."""

    positions: dict[int, tuple[int, int]]
    background: Background | None = None


def read_map_style(written: Mapping, board: Board, folder: Folder, report: Report) -> MapStyle:
    positions, given, near = {}, written.mapping("positions"), NearLabels(board.names)
    taken: dict[tuple[int, int], str] = {}
    for label, key in given.keys.items():
        if label not in board.names:
            message = f"this map has no place `{label}`"
            report.error("unknown-place", message, key.span, near.suggest(label))
            continue
        positions[board.names[label]] = position = _pair(given, label)
        if (first := taken.setdefault(position, label)) != label:
            message = f"`{label}` has the same position as `{first}`"
            report.error("bad-value", message, key.span, "move one of them")
    if given.keys.keys() <= board.names.keys():
        _check_positions(written, board, positions, report)
    picture = written.mapping("background")
    name = picture.scalar("image")
    if name is None:
        return MapStyle(positions)
    data = folder.read_bytes(name.text, name.span)
    return MapStyle(positions, Background(_media_type(data, name), data, _pair(picture, "size")))


def _pair(holder: Mapping, key: str) -> tuple[int, int]:
    x, y = (int(each.text) for each in holder.scalars(key))
    return x, y


def _check_positions(
    written: Mapping, board: Board, positions: dict[int, tuple[int, int]], report: Report
) -> None:
    heading = written.keys.get("positions") or written.keys.get("background")
    if heading is None:
        return
    if board.grid is None:
        if lacking := [each for place, each in enumerate(board.labels) if place not in positions]:
            message = f"there is no position for {quoted(lacking)}"
            advice = "add `NAME: [x, y]` to `positions`; until then it is drawn below the others"
            report.warning("no-position", message, heading.span, advice)
    elif "background" not in written:
        message = "hexes lie where their grid puts them"
        advice = "remove `positions`, or add the `background` that they pin"
        report.error("bad-value", message, heading.span, advice)
    elif len(positions) != 2:
        message = "a picture behind hexes needs the `positions` of two of them"
        advice = "give the centres of two hexes that lie far apart, in the picture's pixels"
        report.error("bad-value", message, heading.span, advice)


def _media_type(data: bytes, name: Scalar) -> str:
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
