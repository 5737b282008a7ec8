"""A section's prose as one string, with the way back to its place in the file."""

from __future__ import annotations

import re
from bisect import bisect
from dataclasses import dataclass

from hexlex.checker.model import Section
from hexlex.core.folding import folded_in_place
from hexlex.core.source import Span

_LINE = re.compile(r"^[>\uff1e][ \t\u3000]*(.*)", re.MULTILINE)
# Japanese stops are kept: folded, they would join the numbers on either side into one.
_JAPANESE_STOP = re.compile("([、。])")
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)[.!?][\"')\]]*(?=\s|$)|。|\n(?=\n)", re.IGNORECASE
)


@dataclass(frozen=True)
class Slip:
    """Something doubtful in the prose. A comment accepts it by quoting `words`."""

    code: str
    message: str
    span: Span
    words: str
    suggestion: str


class SectionText:
    """The title, a blank line and then the prose, in ASCII where it has the same characters."""

    def __init__(self, section: Section) -> None:
        self.section = section
        heading, extent = section.heading, section.extent
        title_at = heading.start + max(heading.text.rfind(section.title), 0)
        lines = [(title_at, f"{section.title}\n")]
        lines += [(extent.start + it.start(1), it[1]) for it in _LINE.finditer(extent.text)]
        self._in_file, self._in_text = [at for at, _ in lines], [0]
        for _, line in lines:
            self._in_text.append(self._in_text[-1] + len(line) + 1)
        parts = _JAPANESE_STOP.split("\n".join(line for _, line in lines))
        self.text = "".join(it if at % 2 else folded_in_place(it) for at, it in enumerate(parts))
        self.prose_start = self._in_text[1]
        ends = (each.end() for each in _SENTENCE_END.finditer(self.text))
        self._stops = [0, *ends, len(self.text) + 1]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        index = bisect(self._stops, offset)
        return self._stops[index - 1], self._stops[index]

    def before(self, offset: int) -> str:
        """Enough of the text to hold a cue."""
        return self.text[max(offset - 30, 0) : offset]

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def span(self, start: int, end: int) -> Span:
        """Cut at the end of its first line."""
        line = bisect(self._in_text, start) - 1
        end, shift = (
            min(end, self._in_text[line + 1] - 1),
            self._in_file[line] - self._in_text[line],
        )
        return Span(self.section.extent.source, start + shift, end + shift)
