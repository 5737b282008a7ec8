"""The numbers that a section's code has, and the prose's numbers that are not among them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from hexlex.analysis.prose.figures import HALF, WORDS, Figure
from hexlex.analysis.prose.section_code import SectionCode
from hexlex.analysis.prose.text import SectionText, Slip
from hexlex.checker import ir
from hexlex.checker.model import Section
from hexlex.core.wording import joined

_NUMERAL = r"\d{1,30}(?:\.\d{1,30})?"
_NUMBER = re.compile(
    rf"(?P<before>[<>]=?|/[/=]?|[-+]=?)?[ ]?(?<![\w@])(?<!\d\.)(?P<number>{_NUMERAL})(?!\d)"
    rf"(?=[ ]?(?P<after>[<>]=?|[/:][ ]?{_NUMERAL})?)"
)
_RANGE = re.compile(r"(?<![\d.])(\d{1,9}) ?\.\. ?(\d{1,9})")
_SIGNATURE = re.compile(r"\w: ?-?\d+\.\.\d*|-> ?-?\d+\.\.\d*")
_ITEMS = re.compile(r"^enum [^=\n]*=(.*(?:\n\s.*)*)|\{([^{}]*,[^{}]*)\}", re.MULTILINE)
_REPEATED = re.compile(r"^[ \t]+(roll|during \w+) ", re.MULTILINE)
_SIDES = re.compile(r"\b\d*d(\d{1,9})\b")
_CROSS_MULTIPLIED = re.compile(r"\* ?([2-9]) ?[<>]|[<>]=? ?([2-9]) ?\*")
_MOST_SHOWN = 6


class CodeFigures:
    """The numbers in some code. `written` are the plain ones, and the rest follow from the code."""

    def __init__(self, code: str) -> None:
        self.written: dict[Fraction, str] = {}
        self.telling: dict[Fraction, str] = {}  # Without 0, or a 1 that is only compared with.
        self._factors: set[Fraction] = set()
        self._implied: set[Fraction] = set()
        self._cuts: set[Fraction] = set()
        self._signs: dict[Fraction, set[str]] = {}
        for found in _NUMBER.finditer(_SIGNATURE.sub(" ", code)):
            self._read(found["before"] or "", found["number"], found["after"] or "")
        self._ranges = {(int(low), int(high)) for low, high in _RANGE.findall(code)}
        self._implied.update(Fraction(end) for ends in self._ranges for end in ends)
        counts = [*Counter(_REPEATED.findall(code)).values()]
        for listed in _ITEMS.findall(code):
            items = Counter(it.strip() for it in "".join(listed).split(",") if it.strip())
            counts += [items.total(), *items.values()]
        counts += [WORDS[it] for it in re.findall("[a-z]+", code) if it in WORDS]
        self._implied.update(map(Fraction, [*_SIDES.findall(code), *(n for n in counts if n > 1)]))
        self._factors.update(1 / Fraction("".join(it)) for it in _CROSS_MULTIPLIED.findall(code))

    def _read(self, before: str, written: str, after: str) -> None:
        number = Fraction(written)
        self.written.setdefault(number, written)
        if number > 1 or (number and not before.startswith(("<", ">"))):
            self.telling.setdefault(number, written)
        self._signs.setdefault(number, set()).add(before[:1])
        self._factors.add(1 / number if before.startswith("/") and number else number)
        if after.startswith(("/", ":")) and (divisor := Fraction(after[1:].strip())):
            self._factors.add(number / divisor)
        if before in (">", "<=") or after in ("<", ">="):
            self._cuts.add(number + HALF)
        if before in ("<", ">=") or after in (">", "<="):
            self._cuts.add(number - HALF)

    def has(self, figure: Figure) -> bool:
        if figure.sign and self._signs.get(figure.values[0]) == {"+-".replace(figure.sign, "")}:
            return False
        if figure.is_in_run and any(low < figure.values[0] < high for low, high in self._ranges):
            return True
        places = [self._factors, *(() if figure.is_factor else (self.written, self._implied))]
        return figure.cut in self._cuts or any(it in at for it in figure.values for at in places)


def lacking_figures(
    text: SectionText, figures: list[Figure], cited: list[Section], code: SectionCode
) -> Iterator[Slip]:
    """A section may repeat a number from what it calls, amends or cites.

    That is narrowed if it has a rival: a number of its own that the prose leaves out.
    """
    section = text.section
    own = CodeFigures(code.own(section))
    lacking = [each for each in figures if not own.has(each)]
    if not lacking:
        return
    stated = {it for each in figures if own.has(each) for it in _spellings(each)}
    rivals = [it for number, it in own.telling.items() if number not in stated]
    near = CodeFigures(_code_near(section, cited, code, is_wide=not rivals))
    for figure in lacking:
        if not near.has(figure) and (not figure.is_weak or set(rivals) - {"1"}):
            words = text.words(figure.start, figure.end)
            shown = joined(rivals or own.written.values(), most=_MOST_SHOWN)
            yield Slip(
                "prose-number",
                f"the prose says `{words}`, which the section's code and tables lack",
                text.span(figure.start, figure.end),
                words,
                _advice(figure, own, shown),
            )


def _advice(figure: Figure, own: CodeFigures, shown: str) -> str:
    if figure.values[0] in own.written and figure.sign:
        return "the code has it with the other sign"
    if figure.is_factor:
        factor = figure.values[0]
        return f"the code has no `{f'* {factor}' if factor > 1 else f'/ {1 / factor}'}`"
    return f"the code has {shown or 'no number'}"


def _spellings(figure: Figure) -> Iterator[Fraction]:
    for value in figure.values:
        yield from (value, Fraction(value.numerator), Fraction(value.denominator))
    if figure.cut is not None:
        yield from (figure.cut - HALF, figure.cut + HALF)


def _code_near(section: Section, cited: list[Section], code: SectionCode, *, is_wide: bool) -> str:
    calls = code.calls(section)
    routines = [*calls, *code.changes(section)]
    if is_wide:
        passages = [it for each in (*routines, *code.defines(section)) for it in each.passages()]
    else:  # Only the tables that it reads, and the numbers that have a name.
        definitions = (it for each in calls for it in each.definitions)
        passages = [it for it in definitions if it.table or isinstance(it.value, ir.Constant)]
    others = map(code.own, [*cited, *(section.replaces if is_wide else ())])
    fields = (it.field for it in ir.walk(code.checked(section)) if isinstance(it, ir.FieldOf))
    ranges = [str(each.type) for each in fields if is_wide]
    return "\n".join([code.joined_text(passages), *others, *ranges])
