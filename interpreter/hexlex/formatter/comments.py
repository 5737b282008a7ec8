"""Finding the comments that the parser skips, and lining up those that end a line."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from hexlex.core.folding import folded_in_place
from hexlex.core.source import Source
from hexlex.formatter.lines import OutputLine
from hexlex.syntax.layout import margin_width

_BEFORE_A_REMARK = 2
# A longer line keeps its comment to itself, rather than push its neighbours' off the page.
_WIDEST_ALIGNED = 68


@dataclass
class LooseLine:
    """A line that holds a comment, or nothing."""

    indent: int
    text: str


def comment_in(text: str) -> str:
    """The comment in the rest of a line that holds no more code."""
    start = folded_in_place(text).find("#")
    return text[start:].rstrip() if start >= 0 else ""


def indent_of(line: str) -> int:
    return margin_width(line[: len(line) - len(line.lstrip())])


def between(source: Source, start: int, end: int) -> tuple[str, list[LooseLine]]:
    """Between two tokens: the comment that ends the first one's line, and the whole lines."""
    lines = source.text[start:end].split("\n")
    remark = comment_in(lines.pop(0)) if start else ""
    whole = lines if end == len(source.text) else lines[:-1]
    return remark, [LooseLine(indent_of(line), comment_in(line)) for line in whole]


def joined_lines(lines: list[OutputLine]) -> str:
    """Between two blank lines, the comments that end lines start in one column."""
    texts = []
    for _, run in groupby(lines, key=lambda line: bool(line.text)):
        paragraph = list(run)
        widths = [line.width for line in paragraph if line.remark]
        column = max((width for width in widths if width <= _WIDEST_ALIGNED), default=0)
        for line in paragraph:
            gap = max(column - line.width, 0) + _BEFORE_A_REMARK if line.remark else 0
            texts.append(f"{' ' * line.indent}{line.text}{' ' * gap}{line.remark}\n")
    return "".join(texts)
