"""Fitting a table to a printed page, where nothing can scroll. Widths are estimates, in ems."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_PAGE, _COLUMN, _COLUMN_IN_SMALL_TYPE = 61, 30, 35
_PADDING, _PADDING_IN_SMALL_TYPE = 1.2, 0.8
_WRAPS_AT = 6


def _ems(text: str) -> float:
    return sum(0.72 if char.isupper() else 0.54 * cell_len(char) for char in text)


def column_widths(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[float]:
    """A heading may be broken between any of its words, and a cell if it is long."""
    return [
        max(
            *(_ems(word) for text in (heading, *texts) for word in text.split()),
            *(min(_ems(text), _WRAPS_AT) for text in texts),
            0,
        )
        for heading, *texts in zip(headings, *rows, strict=True)
    ]


def size_of(widths: Sequence[float]) -> str:
    """`tight` fits one of the page's two columns only in small type, and `wide` not at all."""
    if sum(widths) + _PADDING * len(widths) <= _COLUMN:
        return ""
    is_tight = sum(widths) + _PADDING_IN_SMALL_TYPE * len(widths) <= _COLUMN_IN_SMALL_TYPE
    return "tight" if is_tight else "wide"


def bands(widths: Sequence[float], keys: int) -> list[slice]:
    """The columns after the keys, in runs that each fit the page beside those keys."""
    room = _PAGE - sum(widths[:keys]) - _PADDING * keys
    starts, used = [0], 0.0
    for at, width in enumerate(widths[keys:]):
        if used and used + width + _PADDING > room:
            starts.append(at)
            used = 0
        used += width + _PADDING
    return list(map(slice, starts, [*starts[1:], len(widths) - keys]))
