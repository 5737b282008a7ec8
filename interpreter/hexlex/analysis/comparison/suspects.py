"""The routines that may give other answers under the new rules, and the lines that would be why."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product

from hexlex.analysis.comparison.data import DataChange
from hexlex.analysis.comparison.signatures import Signatures
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.versions import Version
from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.dependencies import Dependencies, needs_world
from hexlex.checker.model import Amendment, Definition, Passage, Routine, Section, Trigger
from hexlex.checker.tables import Entry
from hexlex.core.graphs import reachable
from hexlex.core.values import show

_MOST_SETTINGS = 256


@dataclass(frozen=True)
class ChangedLine:
    """A line or a cell that only one side has. `bit` is cited when it applies."""

    side: int  # 0 for the old rules, 1 for the new.
    passage: Passage
    bit: int
    blamed: tuple[Section, ...]
    cell: Entry | None = None


@dataclass
class Suspect:
    """`routine` is the old one, and None stands for the invariants."""

    routine: Routine | None
    lines: dict[ChangedLine, None] = field(default_factory=dict)
    options: dict[frozenset[str], None] = field(default_factory=dict)  # Where they differ.

    @property
    def name(self) -> str:
        return self.routine.name if self.routine else "always"

    def bits(self, side: int) -> int:
        return sum({each.bit for each in self.lines if each.side == side})


class Suspects:
    """`found` has callees before their callers. `unmatched` cannot be asked of both sides."""

    def __init__(self, stock: Stock, new: Version, data: Collection[DataChange]) -> None:
        self._stock = stock
        self._versions = stock.rules, new
        self._books = [each.ruleset.rulebook for each in self._versions]
        self._graphs = [Dependencies(each) for each in self._books]
        self._fields = {each.field for each in data}
        self._has_other_things = any(each.changes_things for each in data)
        self._signatures: dict[ActiveRules, Signatures] = {}
        self._own: dict[str, Suspect] = {}
        self._lent: dict[str, Suspect] = {}  # To their callers.
        self.unmatched: dict[str, str] = {}
        self.is_complete = True  # Every choice of options was looked at.
        for name in {**self._books[0].routines, **self._books[1].routines}:
            self._compare(name)
        for name, lent in self._lent.items():
            self._lend(name, lent)
        invariants = self._of_invariants()
        order = self._graphs[0].callees_first(self._books[0].routines.values())
        self.found = [self._own[each.name] for each in order if each.name in self._own]
        self.found += invariants

    def _settings(
        self, sections: list[Section]
    ) -> Iterator[tuple[frozenset[str], list[ActiveRules]]]:
        """Each choice among the options that bear on the sections, with the rules that it gives."""
        book = self._books[0]
        named = {
            name for home in sections for each in (home, *home.replaced_by) for name in each.options
        }
        choices: dict[str, list[str]] = {}
        for setting in sorted(named):
            name = setting.partition("=")[0]
            if name in book.option_texts() and name not in self._stock.barred:
                choices.setdefault(name, [""]).append(setting)
        chosen = list(islice(product(*choices.values()), _MOST_SETTINGS + 1))
        self.is_complete &= len(chosen) <= _MOST_SETTINGS
        for on in sorted((frozenset(filter(None, each)) for each in chosen), key=len):
            rules = [each.rules(self._stock.with_options(on)) for each in self._versions]
            if all(rules):
                yield on, list(filter(None, rules))

    def _compare(self, name: str) -> None:
        pair = [each.routines.get(name) for each in self._books]
        sections = [
            s for each in filter(None, pair) for one in each.passages() for s in one.sections
        ]
        for on, rules in self._settings(sections):
            sides = [_in_force(each, routine) for each, routine in zip(rules, pair, strict=True)]
            is_matched = all(sides) and are_alike(*pair)
            if lines := list(self._changed_lines(rules, sides, pair)):
                suspect = (self._own if is_matched else self._lent).setdefault(
                    name, Suspect(pair[0])
                )
                suspect.lines |= dict.fromkeys(lines)
                if not any(each <= on for each in suspect.options):
                    suspect.options[on] = None
                if is_matched and _leaders(sides[0]) != _leaders(sides[1]):
                    self._lent[name] = suspect  # It is offered in other places.
                if not is_matched and not any(each and each.is_occasion for each in pair):
                    why = "only in the old rules" if sides[0] else "only in the new rules"
                    self.unmatched.setdefault(name, "of other parameters" if all(sides) else why)

    def _changed_lines(
        self, rules: list[ActiveRules], sides: list[list[Passage]], pair: list[Routine | None]
    ) -> Iterator[ChangedLine]:
        signers = [self._signatures.setdefault(each, Signatures(each)) for each in rules]
        signed = [list(map(signer.of, side)) for signer, side in zip(signers, sides, strict=True)]
        results = {show(each and str(each.result)) for each in pair}
        is_reordered = signed[0] != signed[1] and Counter(signed[0]) == Counter(signed[1])
        # What a changed line sets aside is blamed on that line, and only when it applies.
        moved = {
            passage.section.citation
            for side in (0, 1)
            for signature, passage in zip(signed[side], sides[side], strict=True)
            if signature not in signed[1 - side]
        }
        for side, passages in enumerate(sides):
            others = dict[Hashable, list[Passage]]()
            for signature, passage in zip(signed[1 - side], sides[1 - side], strict=True):
                others.setdefault(signature, []).append(passage)
            for at, (signature, passage) in enumerate(zip(signed[side], passages, strict=True)):
                twins = others.get(signature)
                twin = _nearest(passage, twins) if twins else None
                is_moved = is_reordered and signed[1 - side][at] != signature
                is_retyped = isinstance(passage, Definition) and len(results) > 1
                if (
                    twin is None
                    or is_moved
                    or is_retyped
                    or (side == 0 and self._reads_changed_data(passage))
                ):
                    yield from self._lines_of(side, passage, signers, sides[1 - side])
                    continue
                related = _other_relations(passage, twin, rules[side], rules[1 - side])
                if blamed := tuple(each for each in related if each.citation not in moved):
                    yield ChangedLine(side, passage, self._bit(side, passage), blamed)

    def _reads_changed_data(self, passage: Passage) -> bool:
        graph, code = self._graphs[0], passage.code()
        if self._fields and not self._fields.isdisjoint(graph.own_footprint(code).reads):
            return True
        measures = (
            each
            for each in ir.walk(code)
            if isinstance(each, ir.Builtin | ir.Search | ir.Members | ir.At)
        )
        return self._has_other_things and any(
            needs_world(n) for each in measures for n in ir.walk(each)
        )

    def _bit(self, side: int, subject: Passage) -> int:
        return self._books[side].probes.get(subject, subject.sections[0].bit)

    def _lines_of(
        self, side: int, passage: Passage, signers: list[Signatures], others: list[Passage]
    ) -> Iterator[ChangedLine]:
        """Of a table that both have, only the cells that differ."""
        cells, theirs = _cells(passage), [cell for each in others for cell in _cells(each)]
        same = set(map(signers[1 - side].of_cell, theirs))
        changed = [each for each in cells if signers[side].of_cell(each) not in same]
        probes, blamed = self._books[side].probes, (passage.section,)
        for cell in changed if theirs else ():
            yield ChangedLine(side, passage, probes.get(cell, 0), blamed, cell)
        yield ChangedLine(side, passage, self._bit(side, passage), blamed)

    def _lend(self, name: str, lent: Suspect) -> None:
        """What cannot be asked by itself is asked through its nearest callers that can."""
        for book, graph in zip(self._books, self._graphs, strict=True):
            if (routine := book.routines.get(name)) is None:
                continue

            def callers(each: Routine, graph: Dependencies = graph) -> list[Routine]:
                return graph.callers(each) if each.name in self._lent or each.is_occasion else []

            for caller in reachable(routine, callers):
                pair = [each.routines.get(caller.name) for each in self._books]
                if are_alike(*pair) and (caller.name in self._own or caller.name not in self._lent):
                    suspect = self._own.setdefault(caller.name, Suspect(pair[0]))
                    suspect.lines |= lent.lines
                    suspect.options |= lent.options

    def _of_invariants(self) -> list[Suspect]:
        """A new one bars positions. A dropped one shows only in an action that broke it."""
        suspect = Suspect(None)
        sections = [s for book in self._books for each in book.invariants for s in each.sections]
        for on, rules in self._settings(sections):
            sides: list[list[Passage]] = [
                [*each.in_force(each.rulebook.invariants)] for each in rules
            ]
            lines = list(self._changed_lines(rules, sides, [None, None]))
            behind = (
                g.reached([each.code() for each in side])
                for g, side in zip(self._graphs, sides, strict=True)
            )
            lent = [
                self._lent[each.name] for some in behind for each in some if each.name in self._lent
            ]
            if lines or lent:
                suspect.lines |= dict.fromkeys(
                    [*lines, *(line for each in lent for line in each.lines)]
                )
                suspect.options[on] = None
        if not suspect.lines:
            return []
        read = (
            self._graphs[0]
            .footprint([each.passage.code() for each in suspect.lines if not each.side])
            .reads
        )
        actions = [
            Suspect(each, suspect.lines, suspect.options)
            for name, each in self._books[0].routines.items()
            if each.category == "action" and name not in self._own
            if are_alike(each, self._books[1].routines.get(name))
            if not read.isdisjoint(self._graphs[0].footprint(each).writes)
        ]
        return [suspect, *actions]


def _in_force(rules: ActiveRules, routine: Routine | None) -> list[Passage]:
    if routine is None:
        return []
    definition = rules.definition(routine)
    if not (definition or routine.is_occasion):
        return []
    return [*filter(None, [definition]), *rules.amendments(routine), *rules.triggers(routine)]


def are_alike(old: Routine | None, new: Routine | None) -> bool:
    """Whether the same call can be put to both."""
    if old is None or new is None or old.is_occasion or old.is_pure != new.is_pure:
        return False
    taken = ([str(types.unranged(each)) for _, each in one.parameters] for one in (old, new))
    return next(taken) == next(taken)


def _leaders(passages: list[Passage]) -> list[str]:
    return [each.name for one in passages if isinstance(one, Definition) for each in one.companions]


def _cells(passage: Passage) -> list[Entry]:
    return passage.table.entries if isinstance(passage, Definition) and passage.table else []


def _nearest(passage: Passage, twins: list[Passage]) -> Passage:
    """Takes the like line from the same section, if there is one."""
    same = (each for each in twins if each.section.citation == passage.section.citation)
    twins.remove(twin := next(same, twins[0]))
    return twin


def _other_relations(
    line: Passage, twin: Passage, rules: ActiveRules, other_rules: ActiveRules
) -> tuple[Section, ...]:
    """The sections whose `despite`, `before` or `after` bears on only one of two like lines."""

    def related(passage: Passage, rules: ActiveRules) -> dict[tuple[int, str], Section]:
        groups = (
            (passage.yields_to, passage.follows) if isinstance(passage, Amendment | Trigger) else ()
        )
        return {
            (way, each.section.citation): each.section
            for way, group in enumerate(groups)
            for each in rules.in_force(group)
        }

    ours, theirs = related(line, rules), related(twin, other_rules)
    return tuple(
        section for key, section in (ours | theirs).items() if (key in ours) != (key in theirs)
    )
