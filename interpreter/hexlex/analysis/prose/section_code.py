"""The code that stands for a section's prose: its own, and what it leans on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Amendment, Definition, Passage, Routine, Rulebook, Section, Trigger
from hexlex.core.folding import folded, folded_code

_NOT_CODE = re.compile(r'"(?:\\.|[^"\\])*+"|#.*|\[[^\]\n]*\]')


class SectionCode:
    """Gives code as text, with no comments, quotations or citations, for every option at once."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.dependencies = Dependencies(rulebook)
        self.routine_of = {
            passage: each for each in rulebook.routines.values() for passage in each.passages()
        }
        self._passages: dict[Section, list[Passage]] = defaultdict(list)
        self._statements: dict[Section, list[ir.Cited]] = defaultdict(list)
        for passage in rulebook.passages():
            for section in dict.fromkeys(passage.sections):
                self._passages[section].append(passage)
            for node in ir.walk(passage.code()):
                if not isinstance(node, ir.Cited):
                    continue
                for section in node.sections:
                    self._statements[section].append(node)
        self._declarations = {
            (span.source, span.start): span for each in rulebook.sections for span in each.code
        }
        self.text_of = cache(self._text_of)

    def _text_of(self, passage: Passage) -> str:
        span = passage.span
        if isinstance(passage, Trigger):  # Its own span is only its first line.
            span = self._declarations.get((span.source, span.start), span)
        table = passage.table if isinstance(passage, Definition) else None
        rows = table.rows if table and table.csv else ()
        cells = ("| " + " | ".join(folded(cell.text) for cell in row.cells) for row in rows)
        return "\n".join([bare(span.text), *(row.partition("| #")[0] for row in cells)])

    def passages(self, section: Section) -> list[Passage]:
        return self._passages[section]

    def own(self, section: Section) -> str:
        """With its tables' files, and the lines elsewhere that cite it."""
        passages = self.passages(section)
        written = {each.span.start for each in passages if each.sections[0] is section}
        spans = [each for each in section.code if each.start not in written]
        spans += [each.span for each in self._statements[section]]
        return "\n".join([*map(self.text_of, passages), *(bare(each.text) for each in spans)])

    def checked(self, section: Section) -> list[object]:
        return [*(each.code() for each in self.passages(section)), *self._statements[section]]

    def calls(self, section: Section) -> list[Routine]:
        return list(dict.fromkeys(self.dependencies.calls(self.checked(section))))

    def defines(self, section: Section) -> list[Routine]:
        return [self.routine_of[it] for it in self.passages(section) if isinstance(it, Definition)]

    def amendments(self, section: Section) -> list[Amendment]:
        return [each for each in self.passages(section) if isinstance(each, Amendment)]

    def changes(self, section: Section) -> list[Routine]:
        """The routines that it amends or has a trigger on."""
        lines = (it for it in self.passages(section) if not isinstance(it, Definition))
        return list(dict.fromkeys(self.routine_of[it] for it in lines if it in self.routine_of))

    def joined_text(self, passages: Iterable[Passage]) -> str:
        return "\n".join(map(self.text_of, passages))


def bare(code: str) -> str:
    return _NOT_CODE.sub(" ", folded_code(code))
