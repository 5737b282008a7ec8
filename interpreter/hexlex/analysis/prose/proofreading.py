"""Proofreading a whole ruleset, and leaving out what its author has accepted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hexlex.analysis.prose.code_figures import lacking_figures
from hexlex.analysis.prose.exceptions import ExceptionCheck, clauses_in
from hexlex.analysis.prose.figures import figures_in
from hexlex.analysis.prose.references import CitationIndex
from hexlex.analysis.prose.section_code import SectionCode
from hexlex.analysis.prose.text import SectionText, Slip
from hexlex.checker.model import Section
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.folding import folded_in_place
from hexlex.core.source import Span
from hexlex.loading.ruleset import LoadedRuleset

_MOST_WARNINGS = 1_000
_ACCEPTING = re.compile(r'^[ \t]*#[ \t]*accept:?((?:[ \t,]*"[^"\n]+")+)', re.MULTILINE)


@dataclass
class Proofreading:
    """`read` counts the `references`, `numbers` and `exceptions` that were checked."""

    warnings: list[Diagnostic] = field(default_factory=list)
    accepted: list[Diagnostic] = field(default_factory=list)
    read: Counter[str] = field(
        default_factory=lambda: Counter(references=0, numbers=0, exceptions=0)
    )


def proofread(ruleset: LoadedRuleset) -> Proofreading:
    """Reads the ruleset's own sections. While its code has errors, only references are checked."""
    reader, found = Proofreader(ruleset), Proofreading()
    # By name, since an analysis that has run before may have read the files again.
    own = {each.name for each in ruleset.files.folders[-1].sources.values()}
    for text in (each for each in reader.texts if each.section.extent.source.name in own):
        section, used = text.section, set()
        accepted = dict(_accepted(section))
        for slip in reader.slips(text, found.read):
            used.add(key := slip.words.casefold())
            advice = f'{slip.suggestion}; if it is meant, add `# accept "{slip.words}"`'
            warning = _warning(section, slip.code, slip.message, slip.span, advice)
            (found.accepted if key in accepted else found.warnings).append(warning)
            if len(found.warnings) >= _MOST_WARNINGS:
                message = "there are too many warnings to list, so the prose is read no further"
                last = _warning(section, "prose-cut", message, slip.span, "mend the others first")
                found.warnings.append(last)
                return found
        for key, span in accepted.items() if reader.code else ():
            if key not in used:
                message = f"no warning about this section's prose is about `{key}`"
                advice = "remove it, or quote the words that the warning gives"
                found.warnings.append(_warning(section, "prose-accept", message, span, advice))
    return found


class Proofreader:
    """The three checks, for one section at a time."""

    def __init__(self, ruleset: LoadedRuleset) -> None:
        self.texts = [SectionText(each) for each in ruleset.rulebook.sections]
        self.index = CitationIndex(ruleset.rulebook, self.texts)
        self.code = None if ruleset.report.failed else SectionCode(ruleset.rulebook)
        self._exceptions = self.code and ExceptionCheck(self.code)

    def slips(self, text: SectionText, read: Counter[str]) -> Iterator[Slip]:
        mentions = self.index.mentions(text)
        read["references"] += len(mentions)
        yield from (self.index.slip(text, each) for each in mentions if not each.exists)
        if not (self.code and self._exceptions and self.code.own(text.section)):
            return
        skipped = {at for each in mentions for at in range(each.start, each.end)}
        figures = list(figures_in(text, skipped))
        read.update(numbers=len(figures), exceptions=len(list(clauses_in(text))))
        cited = list(dict.fromkeys(it for each in mentions for it in each.sections))
        yield from lacking_figures(text, figures, cited, self.code)
        if self.code.checked(text.section):
            yield from self._exceptions.unmade(text, mentions)


def _accepted(section: Section) -> Iterator[tuple[str, Span]]:
    for comment in _ACCEPTING.finditer(folded_in_place(section.extent.text)):
        for words in re.finditer(r'"([^"]+)"', comment[1]):
            start = section.extent.start + comment.start(1)
            span = Span(section.extent.source, start + words.start(), start + words.end())
            yield " ".join(words[1].casefold().split()), span


def _warning(section: Section, code: str, message: str, span: Span, advice: str) -> Diagnostic:
    return Diagnostic(code, message, span, advice, "warning", section.citation, section.title)
