"""What tiles and codes are called in the rules: by a legend, or after their own text."""

from __future__ import annotations

import re
from pathlib import Path

from hexlex.authoring.reading import read_named_sheet
from hexlex.core.diagnostics import Report, error
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span, composed
from hexlex.core.wording import quoted, suggest
from hexlex.files.rows import Row
from hexlex.files.sheets import csv_grid
from hexlex.syntax.tokens import RESERVED

_LONGEST_NAME = 80
_LEGEND_HEADERS = {"code", "tile", "symbol", "key", "記号", "コード"}


def as_name(text: str) -> str:
    """`Light Woods` and `LightWoods` are `light_woods`. Empty if it has no letter or digit."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", composed(folded(text[:_LONGEST_NAME])))
    kept = "".join(each if f"a{each}".isidentifier() else "_" for each in text.lower())
    name = re.sub("_+", "_", kept).strip("_")
    return f"code_{name}" if name in RESERVED or (name and not name.isidentifier()) else name


class Renamings:
    """New names for codes or tiles. An empty name means that there is nothing in that cell."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._spans: dict[str, Span] = {}
        self._alike: dict[str, list[str]] = {}
        self._used: set[str] = set()
        self._own: dict[str, dict[str, None]] = {}

    def __bool__(self) -> bool:
        return bool(self._names)

    def read(self, given: str, limits: Limits) -> None:
        """`given` is `w=woods,c=clear`, or the name of a CSV file with those two columns."""
        if "=" not in folded(given) or Path(given).suffix.lower() in (".csv", ".tsv", ".txt"):
            self.add_rows(csv_grid(read_named_sheet(Path(given), limits)))
            return
        whole = Source("--legend", folded(given)).whole()
        for entry in re.finditer(r"[^,]*[^,\s]", whole.text):
            self._add_pair(entry[0], whole.part(*entry.span()))

    def add_rows(self, rows: list[Row]) -> None:
        filled = [(row, [cell.text for cell in row.cells if cell.text]) for row in rows]
        for at, (row, texts) in enumerate(each for each in filled if each[1]):
            if at == 0 and texts[0].casefold() in _LEGEND_HEADERS:
                continue
            if len(texts) > 1:
                self._add(texts[0], texts[1], row.span)
            elif not texts[0].startswith("# "):
                self._add_pair(folded(texts[0]), row.span)

    def _add_pair(self, text: str, span: Span) -> None:
        code, _, name = text.rpartition("=")
        if not code.strip():
            message = f"`{text.strip()}` is not a code and its name"
            raise error("legend", message, span, "write both, as in `w=woods`")
        self._add(code.strip(), name.strip(), span)

    def _add(self, code: str, written: str, span: Span) -> None:
        code, name = folded(code), as_name(written)
        if written.isidentifier() and written not in RESERVED:
            name = composed(folded(written))  # It may have to match an enum that exists.
        if written and not name:
            raise error("legend", f"`{written}` cannot be a name", span, "use letters and digits")
        if self._names.setdefault(code, name) != name:
            message = f"`{code}` is both `{self._names[code]}` and `{name}`"
            raise error("legend", message, span, "keep one of the two")
        if code not in self._spans:
            self._spans[code] = span
            self._alike.setdefault(as_name(code) or code, []).append(code)

    def lookup(self, text: str) -> str | None:
        """Letter case matters only where the legend itself tells two codes apart by it."""
        code = folded(text)
        if code not in self._names:
            alike = self._alike.get(as_name(text) or code, [])
            if len(alike) != 1:
                return None
            code = alike[0]
        self._used.add(code)
        return self._names[code]

    def name(self, text: str, span: Span) -> str:
        if (name := self.lookup(text)) is not None:
            return name
        if not (name := as_name(text)):
            suggestion = f"name it with `--legend '{text}=NAME'`; with no NAME it is no hex"
            raise error("legend", f"no name can be made of `{text}`", span, suggestion)
        self._own.setdefault(name, {})[text] = None
        return name

    def warn(self, report: Report, must_cover: bool) -> None:
        for name, texts in self._own.items():
            if len(texts) > 1:
                message = f"{quoted(texts)} all became `{name}`"
                report.warning("same-name", message, None, "if they differ, use `--legend`")
        if self._names and self._own and must_cover:
            codes = [text for texts in self._own.values() for text in texts]
            message = f"the legend does not name {quoted(codes)}"
            report.warning("not-in-legend", message, None, "check the cells, or add to the legend")
        if unused := [code for code in self._names if code not in self._used]:
            message = f"the legend names {quoted(unused)}, which the map does not use"
            suggestion = suggest(unused[0], self._own, "check the spelling, or leave it out")
            report.warning("unused-legend", message, self._spans[unused[0]], suggestion)
