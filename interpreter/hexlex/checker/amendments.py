"""Checking amendments and triggers, and the `despite`, `before` and `after` that relate them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from hexlex.checker import in_force, ir, types
from hexlex.checker.active_rules import precedence
from hexlex.checker.effects import find_routine
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Amendment, Passage, Routine, Section, Trigger
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.sections import cited_sections
from hexlex.checker.statements import Body, check_body
from hexlex.checker.types import BOOL, BROKEN, Type, described
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.source import Span
from hexlex.core.wording import counted, joined
from hexlex.syntax import tree

_BySection = dict[Section, list[Amendment]]


def _by_section(lines: list[Amendment]) -> _BySection:
    found: _BySection = {}
    for line in lines:
        for section in line.sections:
            found.setdefault(section, []).append(line)
    return found


class AmendmentChecker:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        self._written: dict[Amendment, tree.Amendment] = {}
        self._linked: dict[Span, int] = {}  # Each amendment's place in reading order.

    def _bind(
        self, passage: Passage, written: tree.Amendment | tree.Trigger, routine: Routine | None
    ) -> Expressions:
        """Gives the routine's parameters the names that this passage has for them."""
        checker = Expressions(self._environment, Scope(self._environment, passage.sections))
        wanted: list[tuple[str, Type]] = [("", BROKEN)] * len(written.bindings)
        if routine and len(routine.parameters) == len(wanted):
            wanted = routine.parameters
        elif routine:
            count = counted(len(routine.parameters), "parameter")
            message = f"`{routine.name}` has {count}, not {len(wanted)}"
            names = ", ".join(name for name, _ in routine.parameters)
            checker.fail(
                "wrong-arguments", message, written.target.span, f"write `{routine.name}({names})`"
            )
        passage.parameters = [
            checker.scope.declare(word, type_, original)
            for word, (original, type_) in zip(written.bindings, wanted, strict=True)
        ]
        return checker

    def _condition(
        self, checker: Expressions, written: tree.Expression | None
    ) -> ir.Expression | None:
        if written is None:
            return None
        condition = checker.require(written, BOOL)
        checker.scope.learn(condition)
        return condition

    def check_amendment(self, written: tree.Amendment, section: Section) -> None:
        on_actions = ("action",) if written.verb in ("forbid", "permit") else ()
        advice = "change a procedure or an action with `before`, `after` or `instead of`"
        routine = find_routine(
            self._environment, written.target, ("rule", "table", *on_actions), advice
        )
        cited = cited_sections(written.cited, self._rulebook, self._report)
        amendment = Amendment(written.span, [section, *cited], verb=written.verb)
        amendment.prevails = bool(written.despite)
        checker = self._bind(amendment, written, routine)
        amendment.when = self._condition(checker, written.when)
        result = types.unranged(routine.result) if routine and routine.result else BROKEN
        if routine and routine.is_pure and not self._suits(written, result):
            result = BROKEN
        if written.verb == "to":
            amendment.it = checker.scope.it = ir.Local("it", result)
        if written.value:
            wanted = types.present(result) if written.verb == "by" else result
            amendment.value = checker.require(written.value, wanted)
        if written.verb == "permit" and not written.despite:
            message = "`permit` only sets other amendments aside, so it needs `despite`"
            checker.fail("missing-despite", message, written.target.span, "add `despite [SECTION]`")
        if routine:
            routine.amendments.append(amendment)
            self._written[amendment] = written
            self._linked[written.span] = len(self._linked)

    def _suits(self, written: tree.Amendment, result: Type) -> bool:
        name, value = written.target.text, types.present(result)
        if written.verb == "by" and not (types.is_numeric(value) or isinstance(value, types.List)):
            problem, suggestion = "nothing can be added to it", "write `modify ... to`"
        elif written.verb == "forbid" and value not in (BOOL, BROKEN):
            problem, suggestion = "it cannot be forbidden", "`forbid` is for bool rules and actions"
        else:
            return True
        message = f"`{name}` gives {described(result)}, so {problem}"
        self._report.error("type-mismatch", message, written.target.span, suggestion)
        return False

    def check_trigger(self, written: tree.Trigger, section: Section) -> None:
        advice = "change a rule with `override`, `modify` or `forbid`"
        routine = find_routine(self._environment, written.target, ("procedure", "action"), advice)
        heading = written.span.part(0, len(written.span.text.partition("\n")[0]))
        trigger = Trigger(heading, [section], timing=written.timing)
        checker = self._bind(trigger, written, routine)
        result = routine.result if routine else BROKEN
        if written.timing == "after" and result:
            trigger.it = checker.scope.it = ir.Local("it", result)
        checker.scope.note_assignments(written.body)
        trigger.when = self._condition(checker, written.when)
        body = Body(f"`{written.timing} {written.target.text}`", written.target.span, None)
        if written.timing == "instead of":
            body.result, body.replacing = result, routine
        trigger.body = check_body(checker, written.body, body)
        if routine:
            routine.triggers.append(trigger)

    def heading_of(
        self, written: tree.Amendment | tree.Trigger, section: Section, routine: Routine
    ) -> Amendment | Trigger:
        """A line with only its condition checked. The routine is not given it."""
        line: Amendment | Trigger = Trigger(written.span, [section])
        if isinstance(written, tree.Amendment):
            line = Amendment(written.span, [section], prevails=bool(written.despite))
        line.when = self._condition(self._bind(line, written, routine), written.when)
        return line

    def relate(self, routine: Routine) -> None:
        lines = routine.amendments
        modifiers = [line for line in lines if line.verb in ("by", "to")]
        all_lines, modifying = _by_section(lines), _by_section(modifiers)
        for line in lines:
            spend(1, line.span)
            written = self._written[line]
            line.has_fellows = len(all_lines[line.section]) > 1
            for other in self._named(written.despite, line, all_lines, f"amend `{routine.name}`"):
                other.yields_to.append(line)
            for other in self._named(written.before, line, modifying, f"modify `{routine.name}`"):
                other.follows.append(line)
            line.follows += self._named(written.after, line, modifying, f"modify `{routine.name}`")
        by_section: dict[Section, list[Amendment]] = {}
        for line in (each for each in modifiers if each.verb == "to"):
            by_section.setdefault(line.section, []).append(line)
        for written_order in by_section.values():
            for earlier, later in pairwise(written_order):
                if later not in reachable(earlier, lambda line: line.follows):
                    later.follows.append(earlier)
        self._refuse_cycles(
            lines, lambda line: line.yields_to, "despite-cycle", "set each other aside"
        )
        self._refuse_cycles(modifiers, lambda line: line.follows, "order-cycle", "each come first")
        precedence(modifiers)  # The compiler will need it: here its cost is metered.

    def _named(
        self, words: list[tree.Word], line: Amendment, among: _BySection, doing: str
    ) -> list[Amendment]:
        """The other lines in the cited sections, and in those that stand in for them."""
        found = []
        for word in words:
            for section in cited_sections([word], self._rulebook, self._report):
                family = [among.get(each, []) for each in (section, *section.replaced_by)]
                spend(len(family) + sum(map(len, family)))
                named = {each for lines in family for each in lines} - {line}
                found += sorted(named, key=lambda each: self._linked[each.span])
                if not named and not self._may_be_missing(section):
                    spend(len(self._written))
                    others = (
                        each for lines in among.values() for each in lines if each is not line
                    )
                    those = list(dict.fromkeys(str(each.section) for each in others))
                    suggestion = f"name {joined(those, 'or')}" if those else "remove this clause"
                    message = f"{section} does not {doing}"
                    self._report.error("unrelated-section", message, word.span, suggestion)
        return list(dict.fromkeys(found))

    def _may_be_missing(self, section: Section) -> bool:
        """Whether the section may hold an amendment that was never checked, or never linked."""
        spend(len(section.code))
        unlinked = (code for code in section.code if code not in self._linked)
        return any(
            code.text.startswith(("override", "modify", "forbid", "permit")) for code in unlinked
        )

    def _refuse_cycles(
        self,
        lines: list[Amendment],
        earlier: Callable[[Amendment], list[Amendment]],
        code: str,
        trouble: str,
    ) -> None:
        above = {line: set(reachable(line, earlier)) for line in lines}
        blamed: set[Amendment] = set()
        for line in lines:
            if line in above[line] and line not in blamed:
                spend(len(lines) // 4, line.span)
                ring = [each for each in lines if each in above[line] and line in above[each]]
                blamed.update(ring)
                if _ring_can_close(ring, earlier):
                    sections = joined(dict.fromkeys(str(each.section) for each in ring))
                    related = [(each.span, f"{each.section} is part of it") for each in ring[:-1]]
                    message = f"the amendments of {sections} {trouble}, in a circle"
                    self._report.error(code, message, ring[-1].span, "remove one clause", related)


def _ring_can_close(ring: list[Amendment], earlier: Callable[[Amendment], list[Amendment]]) -> bool:
    """Whether some choice of options puts a whole cycle in force."""

    def closes(on: frozenset[str]) -> bool:
        live = {line for line in ring if in_force.all_in_force(line, on)}
        return any(
            line in reachable(line, lambda each: live.intersection(earlier(each))) for line in live
        )

    return (
        in_force.find_options((each for line in ring for each in line.sections), closes) is not None
    )
