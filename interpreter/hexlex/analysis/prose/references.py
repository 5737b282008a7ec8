"""Finding where prose cites a section, and whether the rulebook has that section."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.analysis.prose.text import SectionText, Slip
from hexlex.checker.model import Rulebook, Section
from hexlex.core.citations import near_citations
from hexlex.core.wording import joined

_FLAGS = re.IGNORECASE | re.ASCII
_MOST_SUGGESTIONS = 200  # Each compares a chapter's citations.
_DOTTED = r"(?:[A-Z]\.?)?\d{1,4}(?:\.\d{1,4}){0,8}[a-z]?"
_HYPHENED = r"\d{1,3}(?:-\d{1,3}){1,4}"
_BRACKETED = re.compile(r"\[([^\[\]]{1,60})\]")
_KANJI_NUMBERED = re.compile("第([一二三四五六七八九十]{1,3})[章節条項]")

_NOUN = r"(?:\b(?:rules?|(?:sub-?)?sections?|cases?|chapters?|paragraphs?|sec\.|ch\.)"
_NOUN += "|§|ルール|規則|ケース)"
_NOUN_BEFORE = re.compile(rf"{_NOUN}\s*[\[(]?$", _FLAGS)
_PLAINLY_A_NOUN = re.compile(r"(?:\b(?:Rule|Case|[Ss]ection|[Cc]hapter)s?|§)\s*$")
_POINTER_BEFORE = re.compile(
    r"(?:\b(?:see|see also|cf\.?|refer to|despite|notwithstanding|exception(?: to)?|exc)"
    r"|参照|例外|→)[:,]?\s*[\[(]?$",
    _FLAGS,
)
_POINTER_AFTER = re.compile(
    r"[\])]?\s*(?:[章節条項]|[をもの]?(?:参照|参考)|を見|に従|にしたが|の(?:規則|規定|ルール|例外)"
    r"|にかかわらず|に関わらず)"
)
_HINT_BEFORE = re.compile(
    r"(?:\b(?:in|per|under|also|overrides?|replaces?|supersedes?|according to|subject to)"
    r"|\.{4}|第)\s*$",
    _FLAGS,
)
_PREPOSITION = re.compile(r"\b(?:of|from|with)\s+$", _FLAGS)
_HINT_AFTER = re.compile(r"\s+(?:above|below|applies|apply)\b", _FLAGS)
_ENDS_A_PHRASE = re.compile(r"\s*(?:[^\w\s:/+%-]|$|(?:above|below|for)\b)", _FLAGS)
_MEASURE = re.compile(
    r"\s*(?:[%\"]|x\b|(?:times|hex(?:es)?|inch(?:es)?|[kcm]m|miles?|points?|[mc]ps?|hours?|days?)\b"
    r"|倍|ヘクス|ポイント|点|移動力)",
    _FLAGS,
)
_LIST_JOINT = re.compile(
    r"[\s\])\[(]*(?:[,;&/~、・とや-]|,?\s*(?:and|or|to|through)|および|及び)[\s\[(]*"
)
_OPENS_A_LINE = re.compile(r"\n[^\w\n(]{0,4}$")
_TITLE_AFTER = re.compile(r"[\]*.:]{0,3}[ \t]+[*(\"]{0,2}[A-Z]")


@dataclass(frozen=True)
class Mention:
    """A citation in the prose. It may exist with no `sections`, as a numbered paragraph."""

    citation: str
    start: int
    end: int
    sections: tuple[Section, ...]
    exists: bool


class CitationIndex:
    """The ways in which prose may cite a rulebook's sections."""

    def __init__(self, rulebook: Rulebook, texts: list[SectionText]) -> None:
        self._sections: dict[str, list[Section]] = {}
        self._chapters: dict[str, list[str]] = {}
        for citation, section in rulebook.by_citation.items():
            for key in _keys(citation):
                self._sections.setdefault(key, []).append(section)
            self._chapters.setdefault(_chapter(citation), []).append(citation)
        self._shapes = {_shape(each.split(" ")[0]) for each in rulebook.by_citation}
        forms = f"{_HYPHENED}|{_DOTTED}" if "9-9" in self._shapes else _DOTTED
        self._number = re.compile(rf"(?<![\w@])(?<!\d[.,:])(?:{forms})(?!\w|[.:]\d)", re.ASCII)
        # A numbered paragraph is there for a reader, though it was not made a section.
        self._paragraphs = {
            _key(found[0])
            for text in texts
            for found in self._number.finditer(text.text)
            if _heads_a_paragraph(text, found)
        }
        self._suggested = 0

    def mentions(self, text: SectionText) -> list[Mention]:
        named = list(self._named(text))
        taken = {at for each in named for at in range(each.start, each.end)}
        numbered = [each for each in self._numbered(text) if each.start not in taken]
        return sorted(named + numbered, key=lambda each: each.start)

    def slip(self, text: SectionText, mention: Mention) -> Slip:
        chapter = self._chapters.get(_chapter(mention.citation), [])
        self._suggested += 1
        near = near_citations(mention.citation, chapter * (self._suggested < _MOST_SUGGESTIONS))
        advice = f"the nearest {'are' if near[1:] else 'is'} {joined(f'[{it}]' for it in near)}"
        return Slip(
            "prose-reference",
            f"the prose refers to [{mention.citation}], and there is no such section",
            text.span(mention.start, mention.end),
            mention.citation,
            advice if near else "correct it",
        )

    def _mention(self, citation: str, start: int, end: int) -> Mention:
        key = _key(citation)
        keys = key, re.sub(r"(?<=\d)[a-z]$", "", key)  # `3.2b` may be an item of [3.2].
        sections = next(filter(None, map(self._sections.get, keys)), [])
        exists = bool(sections) or not self._paragraphs.isdisjoint(keys)
        return Mention(citation, start, end, tuple(sections), exists)

    def _named(self, text: SectionText) -> Iterator[Mention]:
        """Other words in square brackets may be an aside, so an unknown name needs a `see`."""
        for found in _BRACKETED.finditer(text.text):
            mention = self._mention(text.words(*found.span(1)), *found.span(1))
            is_pointed_at = _POINTER_BEFORE.search(text.before(found.start()))
            if mention.sections or (is_pointed_at and not self._number.search(found[1])):
                yield mention
        for found in _KANJI_NUMBERED.finditer(text.text):
            yield self._mention(str(kanji_number(found[1])), *found.span())

    def _numbered(self, text: SectionText) -> Iterator[Mention]:
        last: re.Match[str] | None = None
        for found in self._number.finditer(text.text):
            is_listed = bool(
                last
                and ("." in last[0]) == ("." in found[0])
                and _LIST_JOINT.fullmatch(text.text, last.end(), found.start())
            )
            if not _MEASURE.match(text.text, found.end()) and self._cites(text, found, is_listed):
                last = found
                yield self._mention(found[0], *found.span())

    def _cites(self, text: SectionText, found: re.Match[str], is_listed: bool) -> bool:
        """The more a number looks like a quantity, the plainer its cue must be."""
        before, end, shape = text.before(found.start()), found.end(), _shape(found[0])
        is_cued = is_listed or _NOUN_BEFORE.search(before) or _POINTER_BEFORE.search(before)
        if shape in ("9", "A9"):
            if len(found[0]) > 3:  # A hex or a year.
                return False
            if _PLAINLY_A_NOUN.search(before) or re.search("第\\s*$", before):
                return "第" not in before[-2:] or bool(_POINTER_AFTER.match(text.text, end))
            is_bracketed = shape in self._shapes and before.endswith("[")
            return bool((is_cued or is_bracketed) and _ENDS_A_PHRASE.match(text.text, end))
        if is_cued or _POINTER_AFTER.match(text.text, end) or _heads_a_paragraph(text, found):
            return True
        if shape.count(".") > 1 and _key(found[0].rpartition(".")[0]) in self._sections:
            return True
        if _key(found[0]) in self._sections and _PREPOSITION.search(before):
            return True
        if shape not in self._shapes or "-" in shape:
            return before.endswith("[") and text.text.startswith("]", end)
        return bool(
            shape.count(".") > 1
            or (before.endswith(("(", "[")) and _ENDS_A_PHRASE.match(text.text, end))
            or _HINT_BEFORE.search(before)
            or _HINT_AFTER.match(text.text, end)
        )


def kanji_number(written: str) -> int:
    """Up to 99."""
    tens, ten, ones = written.rpartition("十")
    digit = "〇一二三四五六七八九".find
    return 10 * (digit(tens[-1]) if tens else len(ten)) + digit(ones[-1:])


def _heads_a_paragraph(text: SectionText, found: re.Match[str]) -> bool:
    before = text.before(found.start())
    return bool(
        "." in found[0]
        and _OPENS_A_LINE.search(before)
        and _TITLE_AFTER.match(text.text, found.end())
        and not any(it.search(before) for it in (_NOUN_BEFORE, _POINTER_BEFORE, _HINT_BEFORE))
    )


def _key(citation: str) -> str:
    """`3`, `03` and `3.0` are one chapter."""
    return re.sub(r"^0+(?=\d)|(?:\.0+)+$", "", citation.casefold())


def _keys(citation: str) -> set[str]:
    """It answers to itself, to each number in it, as in `case 13`, and to the chapters above."""
    found = {_key(citation)}
    for number in re.findall(r"(?<![\w(])[A-Za-z]?\.?\d[\w.-]*", citation):
        found.update(_key(number[: end.start()]) for end in re.finditer(r"[.-]|[a-z]?$|$", number))
    return found


def _shape(citation: str) -> str:
    return re.sub(r"^[A-Z]\.?", "A", re.sub(r"\d+[a-z]?", "9", citation))


def _chapter(citation: str) -> str:
    """Sections that are cited by name make one chapter."""
    found = re.match(r"[A-Z]?\.?\d+", citation)
    return _key(found[0]) if found else ""
