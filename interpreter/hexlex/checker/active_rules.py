"""A rulebook as it reads under one choice of options."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import TypeVar

from hexlex.checker import in_force
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.guesses import Displaced, displaced_lines
from hexlex.checker.model import Amendment, Definition, Passage, Routine, Rulebook, Section, Trigger
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.wording import joined, quoted

P = TypeVar("P", bound=Passage)


def rival_replacements(section: Section, rivals: list[Section], advice: str) -> Diagnostic:
    message = f"{joined(map(str, rivals))} each replace {section}"
    related = tuple((each.heading, f"{each} replaces it too") for each in rivals[:-1])
    return Diagnostic("conflict", message, rivals[-1].heading, advice, related=related)


class ActiveRules:
    def __init__(self, rulebook: Rulebook, options: frozenset[str]) -> None:
        self.rulebook = rulebook
        self.options = options
        for section in rulebook.sections:
            if len(rivals := in_force.stand_ins(section, options)) > 1:
                names = sorted({name for each in rivals for name in each.options})
                advice = f"choose among the options {quoted(names)}"
                raise HexlexError(rival_replacements(section, rivals, advice))

    def in_force(self, passages: Iterable[P]) -> list[P]:
        return [each for each in passages if in_force.all_in_force(each, self.options)]

    def definition(self, routine: Routine) -> Definition | None:
        found = (each for each in routine.definitions if self.has(each.sections[0]))
        return next(found, None)

    def has(self, section: Section) -> bool:
        return in_force.in_force(section, self.options)

    def standing_for(self, section: Section) -> Section:
        return next(iter(in_force.stand_ins(section, self.options)), section)

    def amendments(self, routine: Routine) -> list[Amendment]:
        """In the order of their citations, so that the order of files never shows."""
        found = self.in_force(routine.amendments)
        return sorted(found, key=lambda each: natural_key(each.section.citation))

    def triggers(self, routine: Routine) -> list[Trigger]:
        """In reading order, but each waits for those that must come before it.

        A section that replaces another has that one's place.
        """

        def place(trigger: Trigger) -> int:
            return min(
                each.bit
                for each in (trigger.section, *reachable(trigger.section, lambda s: s.replaces))
            )

        return _in_stated_order(sorted(self.in_force(routine.triggers), key=place))

    def companions(self, action: Routine) -> list[Routine]:
        """The actions in force that are offered wherever this one is."""
        return self.rulebook.companions(action, lambda each: filter(None, [self.definition(each)]))

    def passages(self, routine: Routine) -> list[Passage]:
        """A routine's definition, amendments and triggers; nothing if it is not in force.

        The displaced lines come too, since a run that keeps citations tests them.
        """
        definition = self.definition(routine)
        if definition is None and not routine.is_occasion:
            return []
        lines = *self.amendments(routine), *self.triggers(routine), *self.displaced(routine)
        return [definition, *lines] if definition else [*lines]

    def displaced(self, routine: Routine) -> list[Displaced]:
        """The routine's lines that are out of force only because of assumed sections."""
        return displaced_lines(routine, self) if self.rulebook.assumed_bits else []

    @cached_property
    def dependencies(self) -> Dependencies:
        """What each routine calls, reads and writes under these rules."""
        return Dependencies(self.rulebook, self)

    @cached_property
    def secrets(self) -> Secrets | None:
        """None unless a `hide` or a `seen by` is in force."""
        found = Secrets(self) if self.rulebook.has_secrets else None
        return found if found and (found.rules or found.has_audiences) else None


def _in_stated_order(triggers: list[Trigger]) -> list[Trigger]:
    places = {each: at for at, each in enumerate(triggers)}
    sorter = TopologicalSorter(
        {places[each]: [places[one] for one in each.follows if one in places] for each in triggers}
    )
    sorter.prepare()
    ready, ordered = list[int](), []
    while sorter.is_active():
        for at in sorter.get_ready():
            heappush(ready, at)
        sorter.done(first := heappop(ready))
        ordered.append(triggers[first])
    return ordered


def precedence(modifiers: list[Amendment]) -> dict[Amendment, set[Amendment]]:
    """For each `modify` line, all the lines that must come before it.

    A stated order comes first. Then each `by` line precedes each `to` line, except where the stated
    orders make that impossible for all such pairs at once; those pairs are left unordered.
    """
    among = set(modifiers)

    def closed(before: dict[Amendment, set[Amendment]]) -> dict[Amendment, set[Amendment]]:
        return {line: set(reachable(line, before.__getitem__)) for line in modifiers}

    stated = closed({line: among.intersection(line.follows) for line in modifiers})
    additions = [line for line in modifiers if line.verb == "by"]
    spend(len(additions) * (len(modifiers) - len(additions)))
    usual = {
        line: {by for by in additions if line not in stated[by]} if line.verb == "to" else set()
        for line in modifiers
    }
    trial = closed({line: stated[line] | usual[line] for line in modifiers})
    return closed(
        {
            line: stated[line] | {by for by in usual[line] if line not in trial[by]}
            for line in modifiers
        }
    )
