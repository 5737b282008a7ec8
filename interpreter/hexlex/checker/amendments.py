"""Checking amendments: `override`, `modify`, `forbid` and `permit`."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from hexlex.checker import ir, types
from hexlex.checker.active_rules import precedence
from hexlex.checker.conditions import bind, check_condition
from hexlex.checker.effects import find_routine
from hexlex.checker.model import Amendment, Routine, Section
from hexlex.checker.relations import Relations
from hexlex.checker.scope import Environment
from hexlex.checker.sections import cited_sections
from hexlex.checker.types import BOOL, BROKEN, Type, described
from hexlex.core.graphs import reachable
from hexlex.syntax import tree


class AmendmentChecker:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        openings = ("override", "modify", "forbid", "permit")
        self._relations = Relations[Amendment](environment, "amendments", openings)

    def check(self, written: tree.Amendment, section: Section) -> None:
        on_actions = ("action",) if written.verb in ("forbid", "permit") else ()
        advice = "change a procedure or an action with `before`, `after` or `instead of`"
        routine = find_routine(
            self._environment, written.target, ("rule", "table", *on_actions), advice
        )
        cited = cited_sections(written.cited, self._rulebook, self._report)
        amendment = Amendment(written.span, [section, *cited], verb=written.verb)
        amendment.prevails = bool(written.despite)
        checker = bind(
            self._environment, amendment, written, routine.parameters if routine else None
        )
        check_condition(checker, amendment, written.when)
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
            self._relations.add(amendment, written)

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

    def relate(self, routine: Routine) -> None:
        sizes = Counter(section for line in routine.amendments for section in line.sections)
        for line in routine.amendments:
            line.has_fellows = sizes[line.section] > 1
        modifiers = [line for line in routine.amendments if line.verb in ("by", "to")]
        self._relations.set_aside(routine.amendments, f"amend `{routine.name}`")
        self._relations.order(modifiers, f"modify `{routine.name}`")
        by_section: dict[Section, list[Amendment]] = {}
        for line in (each for each in modifiers if each.verb == "to"):
            by_section.setdefault(line.section, []).append(line)
        for written_order in by_section.values():
            for earlier, later in pairwise(written_order):
                if later not in reachable(earlier, lambda line: line.follows):
                    later.follows.append(earlier)
        self._relations.refuse_cycles(routine.amendments)
        precedence(modifiers)  # The compiler will need it: here its cost is metered.
