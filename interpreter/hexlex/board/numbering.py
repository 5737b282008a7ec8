"""How a grid's columns and rows are counted and spelled. Knows nothing of where they lie."""

from __future__ import annotations

import re
from dataclasses import dataclass
from string import ascii_uppercase

from hexlex.core.diagnostics import error
from hexlex.files.yaml_nodes import Scalar

# The lengths are capped so that no range can make its labels huge.
_NUMBERS = re.compile(r"(?:([0-9]{1,18}) *\.\. *)?([0-9]{1,18})")
_LETTERS = re.compile(r"([A-Z]{1,9}) *\.\. *([A-Z]{1,9})")
_PATTERN = re.compile(r"(C{1,18}|R{1,18})([-._]?)(C{1,18}|R{1,18})")


@dataclass(frozen=True)
class Run:
    """Columns from west to east, or rows from north to south. The letter A counts as 1."""

    first: int
    last: int
    letters: str | None = None

    @property
    def count(self) -> int:
        return abs(self.last - self.first) + 1

    @property
    def step(self) -> int:
        return -1 if self.last < self.first else 1

    def spell(self, number: int, digits: int) -> str:
        if self.letters is None:
            return str(number).zfill(digits)
        if self.letters == "doubled":
            repeats, letter = divmod(number - 1, 26)
            return ascii_uppercase[letter] * (repeats + 1)
        spelled = ""
        while number:
            number, letter = divmod(number - 1, 26)
            spelled = ascii_uppercase[letter] + spelled
        return spelled


def read_run(written: Scalar, letters: str) -> Run:
    """Reads `7`, `0..6`, `7..1` or `A..GG`."""
    if match := _LETTERS.fullmatch(written.text):
        first, last = (_letters_number(end, letters, written) for end in match.groups())
        return Run(first, last, letters)
    match = _NUMBERS.fullmatch(written.text)
    if match is None or (match[1] is None and int(match[2]) == 0):
        raise error(
            "bad-value",
            f"`{written.text}` is not a count from 1 or a range",
            written.span,
            "write a count such as `7`, or the first and the last, such as `0..6` or `A..GG`",
        )
    return Run(int(match[1] or 1), int(match[2]))


def _letters_number(name: str, letters: str, written: Scalar) -> int:
    values = [ascii_uppercase.index(letter) + 1 for letter in name]
    if letters == "spreadsheet":
        return sum(value * 26**power for power, value in enumerate(reversed(values)))
    if len(set(name)) > 1:
        raise error(
            "bad-value",
            f"there is no `{name}` when letters run A..Z, AA, BB",
            written.span,
            "add `letters: spreadsheet` if they run A..Z, AA, AB",
        )
    return 26 * (len(name) - 1) + values[0]


@dataclass(frozen=True)
class Numbering:
    """Makes a label from a column's number and a row's."""

    columns: Run
    rows: Run
    column_digits: int
    row_digits: int
    row_first: bool = False
    separator: str = ""

    def label(self, column: int, row: int) -> str:
        across = self.columns.spell(column, self.column_digits)
        down = self.rows.spell(row, self.row_digits)
        return down + self.separator + across if self.row_first else across + self.separator + down


def read_numbering(pattern: Scalar | None, columns: Run, rows: Run) -> Numbering:
    """Reads a pattern such as `CCRR`. Without one, a letter leads, or else all numbers line up."""
    if pattern is None:
        if columns.letters or rows.letters:
            return Numbering(columns, rows, 1, 1, row_first=not columns.letters)
        digits = max(2, len(str(max(columns.first, columns.last, rows.first, rows.last))))
        return Numbering(columns, rows, digits, digits)
    match = _PATTERN.fullmatch(pattern.text)
    if match is None or match[1][0] == match[3][0]:
        raise error(
            "bad-value",
            f"`{pattern.text}` is not a pattern for labels",
            pattern.span,
            "write a C for each digit of the column and an R for each of the row, as in `CCRR`, "
            "`RRCC` or `C.R`; for A1, write `columns: A..Z` and no `labels`",
        )
    for mark, run in ("C", columns), ("R", rows):
        if run.letters and pattern.text.count(mark) > 1:
            message = "letters cannot be padded with zeros"
            raise error("bad-value", message, pattern.span, f"write a single `{mark}` for them")
    digits_of = pattern.text.count
    return Numbering(columns, rows, digits_of("C"), digits_of("R"), match[1][0] == "R", match[2])
