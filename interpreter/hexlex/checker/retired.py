"""Reading what it can of the sections that an assumed one replaces under every choice of options.

Such a section is never in force, so its faults are nobody's concern. But a result rests on the
replacement wherever one of its lines would have applied.
"""

from __future__ import annotations

from dataclasses import replace

from hexlex.checker import ir
from hexlex.checker.conditions import bind, check_condition
from hexlex.checker.model import Amendment, Section, Trigger
from hexlex.checker.scope import Environment
from hexlex.checker.triggers import TriggerChecker
from hexlex.core.diagnostics import Report
from hexlex.syntax import tree


def retire(written: tree.Declaration, section: Section, environment: Environment) -> None:
    routines = environment.rulebook.routines
    if all(each.status != "assumed" for each in section.replaced_by):
        return
    quiet = replace(environment, report=Report(), uses=[])
    if isinstance(written, tree.PeriodTrigger | tree.ChangeTrigger):
        if occasion := TriggerChecker(quiet).declare(written):
            occasion.retired.append(Trigger(written.span, [section]))
    elif isinstance(written, tree.Action):
        for leader in (routines[each.text] for each in written.companions if each.text in routines):
            leader.retired_companions.append((written.name.text, section))
    elif isinstance(written, tree.Amendment | tree.Trigger) and written.target.text in routines:
        routine = routines[written.target.text]
        sort = Amendment if isinstance(written, tree.Amendment) else Trigger
        line = sort(written.span, [section], prevails=bool(written.despite))
        check_condition(bind(quiet, line, written, routine.parameters), line, written.when)
        if quiet.report.failed:
            line.parameters = [ir.Local(*each) for each in routine.parameters]
            line.when = None
        routine.retired.append(line)
