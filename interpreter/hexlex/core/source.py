"""A file's text, and stretches of it."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from hexlex.core.folding import folded_code, folded_in_place

_LONG_RUN = re.compile(r"[^\x00-\x7f]{1000}")


def composed(text: str) -> str:
    """The text in NFC. Sorting a run of accents takes quadratic time, so a long run is cut."""
    if text.isascii():
        return text
    cuts = [0, *(run.end() for run in _LONG_RUN.finditer(text)), len(text)]
    return "".join(unicodedata.normalize("NFC", text[start:end]) for start, end in pairwise(cuts))


@dataclass(eq=False)
class Source:
    """Text whose lines end in `\\n`, under the name that messages show for it."""

    name: str
    text: str
    first_line: int = 1

    @cached_property
    def folded(self) -> str:
        """The text as code is sought in it, with the same offsets."""
        return folded_in_place(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        index = bisect_right(self._line_starts, offset) - 1
        return index + self.first_line, offset - self._line_starts[index] + 1

    def offset(self, line: int, column: int = 1) -> int:
        index = line - self.first_line
        if index >= len(self._line_starts):
            return len(self.text)
        return min(self._line_starts[index] + column - 1, len(self.text))

    def line_span(self, line: int) -> Span:
        start = self.offset(line)
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)

    def whole(self) -> Span:
        return Span(self, 0, len(self.text))


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def code(self) -> str:
        """The text with ASCII for typographic and full-width characters, except between quotes."""
        return folded_code(self.text)

    @property
    def one_line(self) -> str:
        """The text with its line breaks and indentation closed up, for quoting in a sentence."""
        return " ".join(self.text.split())

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    @property
    def where(self) -> str:
        return f"{self.source.name}:{self.line}"

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def part(self, start: int, end: int) -> Span:
        return Span(self.source, self.start + start, self.start + end)

    def __repr__(self) -> str:
        return f"<{self.where}:{self.column}>"
