"""Joining and breaking the lines of an author's paragraphs, in any script."""

from __future__ import annotations

import re
import textwrap

from rich.cells import cell_len

_CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_BREAK_IN_CJK = re.compile(f"(?<=[{_CJK}])\n(?=[{_CJK}])")
_SECOND_CELL = "\uffff"  # No character, so it can stand in for the rest of a wide one.
_FIXED_SPACE = "\ufffe"  # Nor is this one.
_CITATION = re.compile(r"\[[^][]{1,16}\]")  # A short one stays on one line.


def unwrapped(text: str) -> str:
    """On one line. Japanese has no space where a line was broken."""
    lines = "\n".join(line.strip() for line in text.strip().split("\n"))
    return re.sub(r"[ \t\n]+", " ", _BREAK_IN_CJK.sub("", lines))


def broken(text: str, width: int, indent: str = "", hanging: str = "") -> list[str]:
    """Lines that fit a terminal, where a wide character takes two cells."""
    text = " ".join(unwrapped(text).split())
    text = _CITATION.sub(lambda found: found[0].replace(" ", _FIXED_SPACE), text)
    if cell_len(text) > len(text):
        text = "".join(_SECOND_CELL * (cell_len(each) > 1) + each for each in text)
        width = max(width - 1, 1)  # A break may fall between the two.
    lines = textwrap.wrap(text, width, initial_indent=indent, subsequent_indent=hanging)
    return [line.replace(_SECOND_CELL, "").replace(_FIXED_SPACE, " ") for line in lines]
