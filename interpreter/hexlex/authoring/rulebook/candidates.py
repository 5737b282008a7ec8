"""The lines that may be headings, and how much each looks like one when taken alone."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import reduce

from rich.cells import cell_len

from hexlex.authoring.rulebook.lines import PrintedLine, full_width, is_plain
from hexlex.authoring.rulebook.numbers import Number, read_number, with_letters_in_turn

_WIDEST_TITLE = 70
_SET_OFF = 5
_COMMENT = re.compile(r"(^|\s)[#\uff03]")  # No title can hold what starts a comment.
_RUN_IN_TITLE = re.compile(
    r"(.{1,70}?)(?:(?<![A-Z]\.[A-Z])[.:][*_]* +|[*]+ +| -+ |:(?=[^\x00-\x7f]))(?=\S)"
)
_LEADS_ON = re.compile(
    r"(?:\b(?:[Ss]ee|also|per|in|of|to|by|at|for|from|and|or|under|with|than|the|costs?"
    r"|[Rr]ule|[Ss]ections?|[Cc]ases?)|[,(→])$"
)
_GOES_ON = re.compile(
    r"[a-z,.;)。]|を|[にのではがとへやも](?![ぁ-ん])|に(?:よ|お|つい)|または|および|参照|以[上下内]|倍"
)
_SMALL_WORDS = re.compile(r"\b(?:and|the|for|from|with|into|through|against|this|[a-z]{1,2})\b")
_FINITE_VERB = re.compile(r"\b(?:is|are|may|must|can|cannot|has|have|does|will)\b")


@dataclass(eq=False)
class Candidate:
    """`at` counts the lines that hold text. The heading takes `lines`, and `rest` is its prose."""

    at: int
    number: Number
    lines: list[PrintedLine]
    title: str = ""
    rest: str = ""
    score: int = 0

    @property
    def words(self) -> str:
        """What follows the number, in a form that tells whether two lines name the same section."""
        return letters_of(self.title + self.rest)

    @property
    def is_set_off(self) -> bool:
        """Whether the book's own type marks it: as a heading, or with its number in bold."""
        line = self.lines[0]
        opens = line.bold >= len(line.text[: self.number.end].rstrip(" .:-")) or line.rank > 0
        return opens and not line.cells

    def opens(self, section: Candidate) -> bool:
        """Whether that is the first section within this one."""
        first = section.number.has_levels and section.number.key[-1] == 1
        return first and section.score > 0 and self.number.holds(section.number)

    def take_title(self, lines: list[PrintedLine]) -> None:
        """Makes a title of all that follows the number in these lines."""
        texts = [lines[0].text[self.number.end :], *(line.text for line in lines[1:])]
        title = reduce(run_on, filter(None, texts), "").rstrip("#=*_ .:")
        if not _COMMENT.search(title):
            self.lines, self.title, self.rest = lines, title, ""


def letters_of(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()


def run_on(start: str, end: str) -> str:
    """Japanese is wrapped between any two characters, and not at a space."""
    return start + end if not start or cell_len(start[-1] + end[0]) == 4 else f"{start} {end}"


def find_candidates(lines: list[PrintedLine]) -> list[Candidate]:
    """`lines` all hold text, and none is furniture."""
    numbers = list(with_letters_in_turn(read_number(line.folded) for line in lines))
    full, may_wrap = full_width(lines), is_plain(lines)
    alone = Counter(line.folded for line in lines)
    found: list[Candidate] = []
    for at, (line, number) in enumerate(zip(lines, numbers, strict=True)):
        if number is None:
            continue
        candidate = Candidate(at, number, [line])
        after = lines[at + 1 : at + 3]
        _find_title(candidate, [] if after and numbers[at + 1] else after, full, may_wrap)
        if number.form == "1" and (candidate.rest or not candidate.title):
            continue
        candidate.score = _looks(candidate)
        if candidate.is_set_off:
            candidate.score = max(candidate.score, 1) + _SET_OFF
        if not line.text[number.end :] and alone[line.folded] > 2:
            candidate.score -= 8  # a table's cell
        follows_heading = found and found[-1].lines[-1] is lines[at - 1] and not found[-1].rest
        if at and not (follows_heading or candidate.is_set_off):
            candidate.score -= _interrupts(lines[at - 1], line, full)
        found.append(candidate)
    return found


def _find_title(candidate: Candidate, after: list[PrintedLine], full: int, may_wrap: bool) -> None:
    line, start = candidate.lines[0], candidate.number.end
    candidate.rest = line.text[start:]
    run_in = _RUN_IN_TITLE.match(line.folded, start)
    if not candidate.rest:
        if after and _is_title(after[0], 0, after[1:], full):
            candidate.take_title([line, after[0]])
    elif (line.rank or line.text.startswith(("#", "=="))) and line.width <= 2 * _WIDEST_TITLE:
        candidate.take_title([line])
    elif start < line.bold <= _WIDEST_TITLE and _ends_title(line):
        candidate.title = line.text[start : line.bold].rstrip(" .:")
        candidate.rest = line.text[line.bold :].lstrip(" .:")
    elif run_in and _is_run_in(run_in[1], line, run_in.end(), full):
        candidate.title = line.text[start : run_in.end(1)].rstrip("*_ ")
        candidate.rest = line.text[run_in.end() :]
    elif may_wrap and after and _continues_title(line, start, after[0], full):
        candidate.take_title([line, after[0]])
    elif _is_title(line, start, after, full):
        candidate.take_title([line])


def _ends_title(line: PrintedLine) -> bool:
    """Whether what opens the line in bold is a title, and not a stressed word of its sentence."""
    has_stop = re.search("[.:]", line.folded[line.bold - 1 : line.bold + 1])
    return not _COMMENT.search(line.text) and bool(has_stop or line.bold == len(line.text))


def _is_capitalised(text: str) -> bool:
    words = re.findall(r"[^\W\d_][\w'\u2019-]*", _SMALL_WORDS.sub("", re.sub(r"\(.*\)", "", text)))
    return bool(words) and all(word[0].isupper() for word in words)


def _is_title(line: PrintedLine, start: int, after: list[PrintedLine], full: int) -> bool:
    text = line.folded[start:].rstrip("#=*_ ")
    if not 0 < cell_len(text) <= _WIDEST_TITLE or not any(map(str.isalpha, text)) or "。" in text:
        return False
    if text.endswith("?"):
        return True
    if _is_capitalised(text):
        return text.isupper() or not (after and after[0].text[0].islower() and line.width >= full)
    if text[-1] in ".,;" or ". " in text or _LEADS_ON.search(text) or _FINITE_VERB.search(text):
        return text[-1] == "." and len(text.split()) <= 2
    if not after:
        return True
    if after[0].text[0].islower():
        return 4 * line.width < 3 * full
    return line.width < full or after[0].parted


def _is_run_in(title: str, line: PrintedLine, end: int, full: int) -> bool:
    """Whether a title shares its line with the prose, as in `3.2 Odds. Divide ...`."""
    if line.text[end].islower() or not (line.ends_sentence or line.width >= full):
        return False
    if _COMMENT.search(title):
        return False
    if cell_len(title) > len(title):
        return cell_len(title) <= 24 and not re.search("[,。]", title)
    return _is_capitalised(title) or (len(title.split()) <= 3 and not _FINITE_VERB.search(title))


def _continues_title(line: PrintedLine, start: int, after: PrintedLine, full: int) -> bool:
    """Whether the margin has broken a title, and `after` is the rest of it."""
    text = line.text[start:]
    if after.parted or after.cells or after.ends_sentence or after.width >= full:
        return False
    if line.width + after.width > 2 * _WIDEST_TITLE:
        return False
    if text.isupper() and after.text.isupper() and line.width + after.width >= full:
        return not line.ends_sentence and cell_len(text) == len(text)
    return bool(_LEADS_ON.search(text[-12:].lower())) and _is_capitalised(f"{text} {after.text}")


def _looks(candidate: Candidate) -> int:
    number = candidate.number
    score = 1 if number.has_levels else 0
    score += 2 if number.ornamented or number.form[0] in "[第" else 0
    score -= 1 if number.form[-1] == ")" or number.form == "1" else 0
    if _GOES_ON.match(candidate.lines[0].folded, number.end):
        return score - (3 if candidate.title else 6)
    if candidate.title:
        return score + 2 + (candidate.title.isupper() and not number.has_levels)
    return score


def _interrupts(before: PrintedLine, line: PrintedLine, full: int) -> int:
    """How surely the line before breaks off in mid-sentence."""
    if _LEADS_ON.search(before.folded[-12:]):
        return 7
    return 3 * (before.width >= full and not before.ends_sentence and not line.parted)
