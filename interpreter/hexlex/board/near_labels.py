"""What to say to someone who wrote a label that the map does not have."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property, lru_cache

from hexlex.core.citations import natural_key
from hexlex.core.source import Source, Span
from hexlex.core.wording import nearest, quoted
from hexlex.files.sheets import doubt_cell

# A fuzzy match reads every label, so a file with thousands of faults gets it for the first few.
_FUZZY_COMPARISONS = 200_000
_MOST_LISTED = 8
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+")


class NearLabels:
    """`labels` are in map order; `prefixes` are those of the map's boards."""

    def __init__(self, labels: Collection[str], prefixes: Collection[str] = ()) -> None:
        self._labels = labels
        self._prefixes = prefixes
        self._comparisons_left = _FUZZY_COMPARISONS
        self._given: dict[str, str] = {}

    def suggest(self, wrong: str) -> str:
        if wrong not in self._given:
            self._given[wrong] = self._find(wrong)
        return self._given[wrong]

    def in_a_sheet(self, cell: str, span: Span | None = None) -> str:
        """The one label that has become this by losing leading zeros or changing case, if any."""
        longer = f"{cell}0"
        # A sheet in which some label ends in a zero has kept them all.
        if (
            span
            and _DECIMAL.fullmatch(cell)
            and longer in self._labels
            and cell in self._labels
            and span.text[:1] != "'"
            and not _has_a_last_zero(span.source)
        ):
            message = f"this is read as `{cell}`, but a spreadsheet saves `{longer}` the same way"
            suggestion = (
                f"format the column as text; to say that `{cell}` is meant, write `'{cell}`"
            )
            doubt_cell(span, "doubtful-label", message, suggestion)
        alike = [] if cell in self._labels else self._by_sheet_spelling.get(_sheeted(cell), [])
        return alike[0] if len(alike) == 1 else cell

    @cached_property
    def _by_sheet_spelling(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for label in dict.fromkeys(self._labels):
            found.setdefault(_sheeted(label), []).append(label)
        return found

    def _find(self, wrong: str) -> str:
        if alike := self._by_loose_spelling.get(_loosely(wrong)):
            if alike.count("0") > wrong.count("0"):
                return f"labels keep their leading zeros: did you mean `{alike}`?"
            return f"did you mean `{alike}`?"
        if self._comparisons_left > 0:
            self._comparisons_left -= len(self._labels)
            prefixed = [each + wrong for each in self._prefixes if each + wrong in self._labels]
            if prefixed:
                return f"did you mean {quoted(prefixed, 'or')}?"
            if close := nearest(wrong, self._labels):
                return f"did you mean `{close}`?"
        return self._overview

    @cached_property
    def _by_loose_spelling(self) -> dict[object, str]:
        return {_loosely(label): label for label in self._labels}

    @cached_property
    def _overview(self) -> str:
        labels = list(self._labels)
        if len(labels) > _MOST_LISTED:
            return f"the map's labels run from `{labels[0]}` to `{labels[-1]}`"
        return f"use {quoted(labels, 'or')}"


@lru_cache(1)
def _has_a_last_zero(sheet: Source) -> bool:
    return bool(re.search(r"[0-9]\.[0-9]+0\b", sheet.text))


def _sheeted(label: str) -> str:
    return label.casefold().lstrip("0")


def _loosely(label: str) -> object:
    """The same for labels that differ only in case or in leading zeros."""
    return natural_key(label.casefold())
