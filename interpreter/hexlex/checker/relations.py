"""The `despite`, `before` and `after` that relate a routine's amendments, or its triggers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from hexlex.checker import in_force
from hexlex.checker.model import Amendment, Passage, Section, Trigger
from hexlex.checker.scope import Environment
from hexlex.checker.sections import cited_sections
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.source import Span
from hexlex.core.wording import joined
from hexlex.syntax import tree

L = TypeVar("L", Amendment, Trigger)


def _by_section(lines: list[L]) -> dict[Section, list[L]]:
    found: dict[Section, list[L]] = {}
    for line in lines:
        for section in line.sections:
            found.setdefault(section, []).append(line)
    return found


def _citations(lines: Sequence[Passage], but: Passage) -> list[str]:
    return list(dict.fromkeys(str(each.section) for each in lines if each is not but))


class Relations(Generic[L]):
    """For one sort of line: `plural` names it, and its code starts with one of the `openings`."""

    def __init__(self, environment: Environment, plural: str, openings: tuple[str, ...]) -> None:
        self._rulebook = environment.rulebook
        self._report = environment.report
        self._plural = plural
        self._openings = openings
        self._written: dict[L, tree.Amendment | tree.Secrecy | tree.Trigger] = {}
        self._linked: dict[Span, int] = {}  # Each line's place in reading order.

    def add(self, line: L, written: tree.Amendment | tree.Secrecy | tree.Trigger) -> None:
        self._written[line] = written
        self._linked[written.span] = len(self._linked)

    def set_aside(self, lines: list[L], doing: str) -> None:
        """`doing` completes "[4.1] does not ...", for a section that has none of the lines."""
        among = _by_section(lines)
        for line in lines:
            spend(1, line.span)
            for other in self._named(self._written[line].despite, line, among, doing):
                other.yields_to.append(line)

    def order(self, lines: list[L], doing: str) -> None:
        among = _by_section(lines)
        for line in lines:
            spend(1, line.span)
            written = self._written[line]
            assert not isinstance(written, tree.Secrecy)
            for other in self._named(written.before, line, among, doing):
                other.follows.append(line)
            line.follows += self._named(written.after, line, among, doing)

    def _named(
        self, words: list[tree.Word], line: L, among: dict[Section, list[L]], doing: str
    ) -> list[L]:
        """The other lines in the cited sections, and in those that stand in for them."""
        found: list[L] = []
        section: Section
        for word in words:
            for section in cited_sections([word], self._rulebook, self._report):
                family = [among.get(each, []) for each in (section, *section.replaced_by)]
                spend(len(family) + sum(map(len, family)))
                named = {each for lines in family for each in lines} - {line}
                found += sorted(named, key=lambda each: self._linked[self._written[each].span])
                if not named and not self._may_be_missing(section):
                    spend(len(self._written))
                    those = _citations([each for one in among.values() for each in one], line)
                    suggestion = f"name {joined(those, 'or')}" if those else "remove this clause"
                    message = f"{section} does not {doing}"
                    self._report.error("unrelated-section", message, word.span, suggestion)
        return list(dict.fromkeys(found))

    def _may_be_missing(self, section: Section) -> bool:
        """Whether the section may hold such a line that was never checked, or never linked."""
        spend(len(section.code))
        unlinked = (code for code in section.code if code not in self._linked)
        return any(code.text.startswith(self._openings) for code in unlinked)

    def refuse_cycles(self, lines: list[L]) -> None:
        self._refuse(lines, lambda line: line.yields_to, "despite-cycle", "set each other aside")
        self._refuse(lines, lambda line: line.follows, "order-cycle", "each come first")

    def _refuse(
        self, lines: list[L], earlier: Callable[[L], list[L]], code: str, trouble: str
    ) -> None:
        above = {line: set(reachable(line, earlier)) for line in lines}
        blamed: set[L] = set()
        for line in lines:
            if line in above[line] and line not in blamed:
                spend(len(lines) // 4, line.span)
                ring = [each for each in lines if each in above[line] and line in above[each]]
                blamed.update(ring)
                if _ring_can_close(ring, earlier):
                    sections = joined(dict.fromkeys(str(each.section) for each in ring))
                    related = [(each.span, f"{each.section} is part of it") for each in ring[:-1]]
                    message = f"the {self._plural} of {sections} {trouble}, in a circle"
                    self._report.error(code, message, ring[-1].span, "remove one clause", related)


def _ring_can_close(ring: list[L], earlier: Callable[[L], list[L]]) -> bool:
    """Whether some choice of options puts a whole cycle in force."""

    def closes(on: frozenset[str]) -> bool:
        live = {line for line in ring if in_force.all_in_force(line, on)}
        return any(
            line in reachable(line, lambda each: live.intersection(earlier(each))) for line in live
        )

    return (
        in_force.find_options((each for line in ring for each in line.sections), closes) is not None
    )
