"""Colours, as `#rgb` or `#rrggbb`."""

from __future__ import annotations

PAPER, INK, WHITE = "#faf6ea", "#26221c", "#ffffff"
FAINT_INK = "#6b6353"


def _channels(colour: str) -> list[int]:
    digits = colour[1:] if len(colour) > len("#rgb") else "".join(2 * each for each in colour[1:])
    return list(bytes.fromhex(digits))


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darker(colour: str, share: float) -> str:
    return mixed(colour, "#000000", share)


def lighter(colour: str, share: float) -> str:
    return mixed(colour, WHITE, share)


def is_dark(colour: str) -> bool:
    """Whether white stands out from it more than black does."""
    red, green, blue = ((each / 255) ** 2.2 for each in _channels(colour))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.21)


def ink_on(colour: str) -> str:
    return WHITE if is_dark(colour) else INK


def shade(colour: str, share: float) -> str:
    """The same hue, moved in whichever direction shows against it."""
    return lighter(colour, share) if is_dark(colour) else darker(colour, share)
