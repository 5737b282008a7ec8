"""The fenced blocks of a page, and comparing what one shows with the real thing."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from support import ROOT

_FENCE = re.compile(r"^([ >]*)(`{3,}|~{3,})([^`\n]*)\n(.*?)^[ >]*\2[ ]*$", re.S | re.M)
ELLIPSIS = "..."


@dataclass(frozen=True)
class Block:
    """`marks` are the `key=value` words after the language."""

    page: Path
    line: int
    heading: str
    language: str
    marks: dict[str, str]
    text: str

    def __str__(self):
        return f"{self.page.name}:{self.line}"


def blocks_of(page, language=None):
    page = ROOT / page
    text, found = page.read_text("utf-8"), []
    assert not re.search(r"^[ >]*(```|~~~)", prose_of(page), re.M), "a fence is never closed"
    for fence in _FENCE.finditer(text):
        name, *marks = shlex.split(fence[3]) or [""]
        body = re.sub(f"(?m)^{fence[1]}", "", fence[4])
        line = text.count("\n", 0, fence.start()) + 1
        heading = ["", *re.findall(r"^##+ (.*)", text[: fence.start()], re.M)][-1]
        found.append(
            Block(page, line, heading, name, dict(each.partition("=")[::2] for each in marks), body)
        )
    return [each for each in found if language in (None, each.language)]


def prose_of(page):
    return _FENCE.sub("", page.read_text("utf-8"))


def fits(shown, real):
    """Both are lists of lines. A line of three dots stands for any lines."""
    ends = {0}  # How many of the real lines those shown so far could stand for.
    for line in shown:
        if line == ELLIPSIS and ends:
            ends = set(range(min(ends), len(real) + 1))
        else:
            ends = {end + 1 for end in ends if real[end : end + 1] == [line]}
    return len(real) in ends


def is_excerpt(shown, whole):
    """The layout does not count, since a formatter may change it."""
    words = []
    for line in shown.splitlines():
        words += [ELLIPSIS] if line.strip() == ELLIPSIS else line.split()
    return bool({*words} - {ELLIPSIS}) and fits([ELLIPSIS, *words, ELLIPSIS], whole.split())
