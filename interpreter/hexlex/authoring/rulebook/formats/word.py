"""A Word document's paragraphs and tables, with the numbers that Word would print before them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn

from hexlex.authoring.rulebook.lines import PrintedLine, line_at, rank_by_type
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.archives import read_by_a_library, safe_package

_LEVELS = 9
_LONGEST_LINEAGE = 20
_ROMAN = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
# Tracked deletions and the fallback copy of a text box are not part of the text.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
_NORMAL = "w:style[@w:type='paragraph' and @w:default]/@w:styleId"
_DEFAULT_SIZE = "w:docDefaults/w:rPrDefault/w:rPr/w:sz"
_BLOCKS = (
    ".//*[self::w:p or self::w:tr][not(ancestor::w:tr or ancestor::*[local-name()='Fallback'])]"
)


def read_word(data: bytes, name: str, limits: Limits) -> list[PrintedLine]:
    """A message's line is the number of the paragraph."""
    top = Source(name, "").whole()
    package = safe_package(data, limits, top)
    with read_by_a_library("a Word document", top):
        reader = _WordReader(docx.Document(package), name)
        lines = list(reader.lines())
    if sum(0 < line.rank <= _LEVELS for line in lines) < 2:
        _rank_by_type(reader.sizes)
    return lines


def _rank_by_type(sizes: dict[PrintedLine, float]) -> None:
    """Many authors use no heading styles, and make a line bold or large by hand."""
    usage: Counter[float] = Counter()
    for line, size in sizes.items():
        usage[size] += len(line.text)
    body = max(usage, key=usage.__getitem__, default=0)
    for line, size in sizes.items():
        if line.rank:  # The one title or heading that has a style is above all of these.
            line.rank += round(2 * max(usage))
        elif not line.text.startswith(("- ", "•")):
            line.rank = rank_by_type(line, size, body)


def _value(element: Any, path: str) -> str | None:
    """The `w:val` at a path. An element without one is a switch that is on."""
    found = None if element is None else element.find(path, nsmap)
    return None if found is None else str(found.get(qn("w:val"), "true"))


def _text(runs: list[Any]) -> str:
    return "".join(run.text for run in runs)


class _WordReader:
    def __init__(self, document: Any, name: str) -> None:
        self._name, self._body = name, document.element.body
        self._styles = {each.get(qn("w:styleId")): each for each in document.styles.element}
        self._lists: dict[str | None, tuple[Any, Any]] = {}
        self._counts: dict[Any, dict[int, int]] = {}
        self._begun: set[Any] = set()
        self._normal = next(iter(document.styles.element.xpath(_NORMAL)), None)
        self._default_size = _value(document.styles.element, _DEFAULT_SIZE) or "20"
        self.sizes: dict[PrintedLine, float] = {}  # Of each paragraph's type, in points.
        for related in document.part.rels.values():
            if related.reltype == RELATIONSHIP_TYPE.NUMBERING:
                numbering = related.target_part.element
                schemes = {it.get(qn("w:abstractNumId")): it for it in numbering}
                for each in numbering.findall("w:num", nsmap):
                    scheme = schemes.get(_value(each, "w:abstractNumId"))
                    self._lists[each.get(qn("w:numId"))] = each, scheme

    def lines(self) -> Iterator[PrintedLine]:
        for number, block in enumerate(self._body.xpath(_BLOCKS), 1):
            if block.tag == qn("w:p"):
                yield from self._paragraph(block, number)
                continue
            cells = block.findall("w:tc", nsmap)
            if len(cells) == 1:  # A box round some paragraphs.
                for paragraph in cells[0].iter(qn("w:p")):
                    yield from self._paragraph(paragraph, number)
                continue
            texts = [
                " ".join(_text(it.xpath(_RUNS)) for it in cell.iter(qn("w:p"))) for cell in cells
            ]
            texts = [" ".join(text.split()) for text in texts]
            if any(texts):
                line = line_at(self._name, number, "\t".join(texts))
                line.cells, line.parted = texts, block.getprevious().tag != block.tag
                yield line

    def _paragraph(self, paragraph: Any, number: int) -> Iterator[PrintedLine]:
        boxed = bool(paragraph.xpath("ancestor::w:txbxContent"))
        runs = paragraph.xpath("./w:r" if boxed else _RUNS)
        lineage = [paragraph, *self._lineage(_value(paragraph, "w:pPr/w:pStyle") or self._normal)]
        label, rank = self._label(lineage), self._rank(lineage)
        bold = _text(list(takewhile(lambda run: self._is_bold(run, lineage), runs))).strip()
        text = label + _text(runs).strip()
        texts = [text.replace("\n", " ")] if rank else text.split("\n")
        for at, text in enumerate(filter(str.strip, texts)):
            line = line_at(self._name, number, text)
            if not at:
                line.parted, line.rank = True, rank
                line.bold = min(len(label + bold), len(line.text)) if bold else 0
                self.sizes[line] = self._size(runs, lineage)
            yield line

    def _size(self, runs: list[Any], lineage: list[Any]) -> float:
        longest = max(runs, key=lambda run: len(run.text), default=None)
        half_points = self._inherited([longest, *lineage[1:]], "w:rPr/w:sz") or self._default_size
        return int(half_points) / 2 if half_points.isdecimal() else 10

    def _lineage(self, style: str | None) -> Iterator[Any]:
        for _ in range(_LONGEST_LINEAGE):
            if style is None or style not in self._styles:
                return
            yield self._styles[style]
            style = _value(self._styles[style], "w:basedOn")

    def _inherited(self, lineage: list[Any], path: str) -> str | None:
        return next(filter(None, (_value(each, path) for each in lineage)), None)

    def _rank(self, lineage: list[Any]) -> int:
        name = (self._inherited(lineage[1:], "w:name") or "").lower()
        if name == "title":
            return _LEVELS + 1
        named = re.fullmatch("heading ([1-9])", name)
        level = self._inherited(lineage, "w:pPr/w:outlineLvl")
        return max(_LEVELS - (int(named[1]) - 1 if named else int(level or _LEVELS)), 0)

    def _is_bold(self, run: Any, lineage: list[Any]) -> bool:
        styles = [run, *self._lineage(_value(run, "w:rPr/w:rStyle")), *lineage[1:]]
        is_on = self._inherited(styles, "w:rPr/w:b") not in (None, "0", "false")
        return is_on or not any(map(str.isalnum, run.text))

    def _label(self, lineage: list[Any]) -> str:
        """Word keeps an automatic number as a count and a pattern, such as `%1.%2`."""
        listed, scheme = self._lists.get(
            self._inherited(lineage, "w:pPr/w:numPr/w:numId"), (None, None)
        )
        if listed is None or scheme is None:
            return ""
        depth = int(self._inherited(lineage, "w:pPr/w:numPr/w:ilvl") or 0)
        levels = {int(each.get(qn("w:ilvl"))): each for each in scheme.findall("w:lvl", nsmap)}
        starts = {at: int(_value(level, "w:start") or 0) for at, level in levels.items()}
        counts = self._counts.setdefault(scheme, {})
        counts[depth] = counts.get(depth, starts.get(depth, 1) - 1) + 1
        again = _value(listed, f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride")
        if again and (listed, depth) not in self._begun:
            counts[depth] = int(again)
        self._begun.add((listed, depth))
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        if _value(levels.get(depth), "w:numFmt") == "bullet":
            return "- "

        def spelled(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            count = counts.setdefault(at, starts.get(at, 1)) if at <= depth else 0
            return _spelled(count, _value(levels.get(at), "w:numFmt") or "")

        pattern = (_value(levels.get(depth), "w:lvlText") or "")[:100]
        return (re.sub("%([1-9])", spelled, pattern) + " ").lstrip()


def _spelled(count: int, style: str) -> str:
    text = str(count).zfill(2 if style == "decimalZero" else 1)
    if style.endswith("Letter") and 0 < count < 100:
        text = chr(ord("A") + (count - 1) % 26) * (1 + (count - 1) // 26)
    elif style.endswith("Roman") and 0 < count < 40:
        text = ""
        for value, letters in _ROMAN:
            times, count = divmod(count, value)
            text += letters * times
    return text.lower() if style.startswith("lower") else text
