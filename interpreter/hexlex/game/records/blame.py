"""Finding which changes of the rules or options had a part in a step, or in a game's result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hexlex.checker import ir
from hexlex.checker.in_force import in_force
from hexlex.checker.model import Section
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.source import Span
from hexlex.core.wording import joined
from hexlex.game.game import Game
from hexlex.game.records.fingerprints import changed_parts, fingerprint
from hexlex.game.records.reader import RecordLine
from hexlex.loading.position import Position
from hexlex.runtime.trace import sections_in


@dataclass
class Difference:
    """`sections` are the changed ones that had a part in the step."""

    step: int
    sections: list[str]
    diagnostic: Diagnostic
    is_altered: bool = False  # Nothing has changed, so it is the record that is wrong.
    is_in_result: bool = False  # Every state agrees.
    legal_steps: int = 0  # How many of the answers can be kept.


class RuleChanges:
    """What differs between the rules that a line was played under and those of a position."""

    def __init__(self, line: RecordLine, position: Position) -> None:
        then, now = line.rules, fingerprint(position)
        edited, data = changed_parts(then, now)
        options, self._rulebook = position.program.active_rules.options, position.ruleset.rulebook
        self._options = [
            *(f"with the option `{each}`" for each in sorted(line.options - options)),
            *(f"without the option `{each}`" for each in sorted(options - line.options)),
        ]
        self.data = [f"{each} changed" for each in data]
        self.sections = dict.fromkeys(edited, "changed")
        self.sections |= {each: "was added" for each in edited if each not in then["sections"]}
        self.sections |= {each: "was removed" for each in edited if each not in now["sections"]}
        for section in self._rulebook.sections if self._options else ():
            if (is_on := in_force(section, options)) != in_force(section, line.options):
                self.sections[section.citation] = "came into force" if is_on else "is out of force"
        # An option that switches no section is one whose value the code reads.
        self.has_other_values = bool(self._options) and not self.sections.keys() - edited

    def __bool__(self) -> bool:
        return bool(self.sections or self.data or self._options)

    def told(self, citations: Sequence[str], *, with_data: bool) -> str:
        parts = [f"[{each}] {self.sections[each]}" for each in citations]
        parts += self.data if with_data else []
        if self._options:
            return "; ".join(
                filter(None, [f"it was played {joined(self._options)}", joined(parts)])
            )
        return f"since it was played, {joined(parts)}" if with_data else joined(parts)

    def headings(self, citations: Sequence[str], remark: str) -> tuple[tuple[Span, str], ...]:
        known = self._rulebook.by_citation
        return tuple((known[each].heading, remark) for each in citations if each in known)[:3]


def blame(
    game: Game,
    number: int,
    entries: list[RecordLine],
    trouble: str,
    refusing: Sequence[Section] = (),
    *,
    is_in_result: bool = False,
) -> Difference:
    """Of the changed sections, blames those that had the closest part in the step."""
    changes = RuleChanges(entries[-1], game.position)
    first, last = game.episode(len(game.steps))
    circles = [
        {each.citation for each in refusing},
        _involved(game, last, last, entries[-1:]),
        _deciding(game.position) if is_in_result else set(),
        _involved(game, first, last, entries),
    ]
    nearest = next((circle for circle in circles if circle.intersection(changes.sections)), None)
    sections = [each for each in changes.sections if not nearest or each in nearest]
    cause = "the rules are the same, so the record has been altered"
    if changes:
        cause = changes.told(sections, with_data=not nearest)
    remark = "this section is responsible" if nearest else "this section may be responsible"
    message = f"{'the result' if is_in_result else f'step {number}'} differs: {trouble}"
    related = changes.headings(sections, remark)
    found = Diagnostic("replay-differs", message, entries[-1].span, cause, related=related)
    return Difference(number, sections, found, not changes, is_in_result)


def unchecked_result(game: Game, last: RecordLine) -> Diagnostic | None:
    """For a record that lacks its result: a warning, if some change could have altered it."""
    changes = RuleChanges(last, game.position)
    if not changes:
        return None
    count = len(game.steps)
    deciding = _deciding(game.position) | _involved(game, count, count, [last])
    sections = [each for each in changes.sections if each in deciding]
    if not (sections or changes.data or changes.has_other_values):
        return None
    return Diagnostic(
        "result-unchecked",
        "this record is of version 1, which does not say whether the game ended or who won",
        None,
        f"the result may have been another: {changes.told(sections, with_data=True)}",
        "warning",
        related=changes.headings(sections, "this section can decide the result"),
    )


def _involved(game: Game, first: int, last: int, entries: list[RecordLine]) -> set[str]:
    """The sections that these steps cite now, that they test in vain, or that they cited then."""
    stretch = game.retrace(first, last)
    found = {each.citation for each in game.position.sections(stretch.cited)}
    found |= {each.citation for each in sections_in(stretch.events)}
    for entry in entries:
        cited = int(entry.data.get("cites", "0"), 16)
        found |= {each for index, each in enumerate(entry.rules["sections"]) if cited >> index & 1}
    return found


def _deciding(position: Position) -> set[str]:
    """The sections of the code that leads to a `victory`, and of the values that it asks for.

    Whatever else that code runs can tell on the result only through the state, which is checked.
    """
    dependencies = position.program.active_rules.dependencies
    routines = position.ruleset.rulebook.routines.values()
    leading = [each for each in routines if ir.Victory in dependencies.footprint(each).uses]
    found, waiting = set(leading), leading
    while waiting:
        asked = {each for each in dependencies.calls(waiting.pop()) if each.result} - found
        found |= asked
        waiting += asked
    passages = (each for routine in found for each in routine.passages())
    return {section.citation for each in passages for section in each.sections}
