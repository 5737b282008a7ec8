"""What `Ruleset.diff` and `Ruleset.find` give."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from hexlex.analysis.comparison.report import RulesetComparison
from hexlex.analysis.witnesses.finding import FoundPosition
from hexlex.render.errata import errata_sheet
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.comparisons import comparison_json, comparison_lines, ruling_json
from hexlex.render.text.witnesses import found_json, found_lines


@dataclass(frozen=True)
class Ruling:
    """A question that two rulesets answer differently, with a worked example that shows it."""

    question: str
    old: Any
    new: Any
    sections: list[str]
    example: str


@dataclass(frozen=True)
class Diff:
    """What differs between two rulesets. `str()` gives what `hexlex diff` prints."""

    #: The citations that were `added`, `removed`, `changed` and `reworded`.
    sections: dict[str, list[str]]
    rulings: list[Ruling]
    #: The names of the worked examples that change their verdict.
    examples: list[str]
    #: Whether it is proved that no ruling changes.
    proved: bool
    _comparison: RulesetComparison = field(repr=False, compare=False)

    def __str__(self) -> str:
        return plain_text(comparison_lines(self._comparison, Display()))

    def json(self) -> dict[str, Any]:
        """What `hexlex diff --json` prints."""
        return comparison_json(self._comparison)

    def errata(self) -> str:
        """An errata sheet in Markdown."""
        return errata_sheet(self._comparison)


def diff_of(comparison: RulesetComparison) -> Diff:
    groups = comparison.sections.by_kind()
    rulings = map(ruling_json, comparison.rulings)
    return Diff(
        {kind: [each.citation for each in sections] for kind, sections in groups.items()},
        [Ruling(*(each[name] for name in Ruling.__dataclass_fields__)) for each in rulings],
        [each.old.name for each in comparison.examples],
        comparison.is_proved_same,
        comparison,
    )


@dataclass(frozen=True)
class Discovery:
    """What a search for a position came to. `str()` gives what `hexlex find` prints."""

    found: bool
    #: Whether it is proved that there is no such position.
    proved: bool
    #: The text of a worked example, if one was found.
    example: str | None
    words: str
    _found: FoundPosition = field(repr=False, compare=False)

    def __str__(self) -> str:
        return plain_text(found_lines(self._found, Display()))

    def json(self) -> dict[str, Any]:
        """What `hexlex find --json` prints."""
        return found_json(self._found)


def discovery_of(found: FoundPosition) -> Discovery:
    data = found_json(found)
    return Discovery(data["found"], data["proved"], data["example"], data["words"], found)
