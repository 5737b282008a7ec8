"""Making SVG elements. An author's words only ever become text or the value of an attribute."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, tostring

from rich.cells import cell_len

from hexlex.render.safety import printable

SANS = "'Helvetica Neue', Arial, 'Liberation Sans', 'Noto Sans CJK JP', sans-serif"
SERIF = "Georgia, 'Liberation Serif', 'Noto Serif CJK JP', serif"
_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_LONGEST_TEXT = 400
_SMALLEST_SHARE = 0.65

Attribute = str | float | None
Rectangle = tuple[float, float, float, float]


def number(value: float) -> str:
    return f"{round(value, 2) + 0:.10g}"


def _legal(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_XML.sub("\ufffd", printable(text))


def element(tag: str, **attributes: Attribute) -> Element:
    """`stroke_width` becomes `stroke-width` and `class_` `class`; `None` is left out."""
    return Element(
        tag,
        {
            name.rstrip("_").replace("_", "-"): _legal(it) if isinstance(it, str) else number(it)
            for name, it in attributes.items()
            if it is not None
        },
    )


def add(parent: Element, tag: str, **attributes: Attribute) -> Element:
    parent.append(child := element(tag, **attributes))
    return child


def layer(name: str, **attributes: Attribute) -> Element:
    """A group that sets all that it relies on, so that it can stand in another's drawing."""
    return element(
        "g",
        class_=f"hx-{name}",
        font_family=SANS,
        text_anchor="middle",
        stroke_linejoin="round",
        **attributes,
    )


def canvas(box: Rectangle, title: str) -> Element:
    svg = element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, box)),
        width=box[2],
        height=box[3],
        role="img",
    )
    entitle(svg, title)
    return svg


def clipped(parent: Element, box: Rectangle | None, id_: str) -> Element:
    """A group of which only what is in the box shows."""
    if box is None:
        return parent
    x, y, width, height = box
    add(add(parent, "clipPath", id=id_), "rect", x=x, y=y, width=width, height=height)
    return add(parent, "g", clip_path=f"url(#{id_})")


def entitle(parent: Element, title: str) -> None:
    add(parent, "title").text = _legal(title[: _LONGEST_TEXT * 2])


def placed(x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    """A `transform`."""
    scaled = f" scale({number(scale)})" if scale != 1 else ""
    turned = f" rotate({number(degrees)})" if degrees else ""
    return f"translate({number(x)} {number(y)}){scaled}{turned}"


def svg_text(drawing: Element) -> str:
    return tostring(drawing, encoding="unicode")


# ---- Text


def _advance(character: str) -> float:
    if cell_len(character) != 1:
        return cell_len(character) / 2
    if character in " iljtfrI.,:;'!|-()/[]":
        return 0.33
    return 0.88 if character in "mwMW@" else 0.71 if character.isupper() else 0.58


def text_width(text: str, size: float) -> float:
    """An estimate on the generous side, since the reader's fonts are not known."""
    return size * sum(map(_advance, text[:_LONGEST_TEXT]))


def fitted(text: str, size: float, room: float) -> tuple[str, float]:
    """Text that is too wide is set smaller, and then cut short."""
    width = text_width(text, size)
    if width * _SMALLEST_SHARE <= room:
        return text[:_LONGEST_TEXT], min(size, size * room / width) if width else size
    size *= _SMALLEST_SHARE
    return _start_of(text, size, room - size) + "…", size


def _start_of(text: str, size: float, room: float) -> str:
    for length, character in enumerate(text):
        if (room := room - size * _advance(character)) < 0:
            return text[:length]
    return text


def broken(text: str, size: float, room: float) -> list[str]:
    """In lines that fit, broken at spaces where there are any."""
    lines, rest = [], " ".join(text[: _LONGEST_TEXT * 2].split())
    while rest:
        line = _start_of(rest, size, room) or rest[0]
        if line != rest and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return lines


def write(
    parent: Element,
    text: str,
    at: tuple[float, float],
    size: float,
    room: float,
    halo: str | None = None,
    **attributes: Attribute,
) -> None:
    """`at` is at half the height of a capital, so that text that shrinks stays centred."""
    if not text:
        return
    text, size = fitted(text, size, room)
    if halo:
        attributes |= {"stroke": halo, "stroke_width": size / 3.6, "paint_order": "stroke"}
    x, y = at
    add(parent, "text", x=x, y=y + 0.36 * size, font_size=size, **attributes).text = _legal(text)
