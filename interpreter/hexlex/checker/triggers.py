"""Checking triggers: on a procedure or an action, on a period's start or end, and on a change."""

from __future__ import annotations

from hexlex.checker import ir
from hexlex.checker.conditions import bind, check_condition
from hexlex.checker.effects import find_routine
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Routine, Section, Trigger
from hexlex.checker.occasions import boundary_name, change_name, declare_occasion
from hexlex.checker.relations import Relations
from hexlex.checker.scope import Environment
from hexlex.checker.statements import Body, check_body
from hexlex.checker.types import BOOL, BROKEN, Field, Kind, Type, described
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.source import Span
from hexlex.core.wording import suggest
from hexlex.syntax import tree


class TriggerChecker:
    """Every trigger must be declared before any body is checked."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        openings = ("before", "after", "instead", "at")
        self._relations = Relations[Trigger](environment, "triggers", openings)
        self._occasions: dict[tree.Trigger, Routine] = {}

    def declare(self, written: tree.Trigger) -> Routine | None:
        """Gives its occasion, if it has one."""
        rulebook, target = self._rulebook, written.target
        if isinstance(written, tree.PeriodTrigger):
            name = boundary_name(written.timing.split()[1], target.text)
            self._occasions[written] = declare_occasion(rulebook, name, target.span)
        elif isinstance(written, tree.ChangeTrigger) and (field := self._watched(written)):
            occasion = declare_occasion(rulebook, change_name(field), target.span)
            owner: list[tuple[str, Type]] = [("owner", field.owner)] if field.owner else []
            occasion.parameters = [*owner, *field.keys, ("it", field.type)]
            self._occasions[written] = occasion
        return self._occasions.get(written)

    def _watched(self, written: tree.ChangeTrigger) -> Field | None:
        rulebook, word = self._rulebook, written.watched or written.target
        name, kind = written.target.text, rulebook.types.get(written.target.text)
        if not written.watched:
            fields, missing = rulebook.variables, f"no state is called `{name}`"
        elif isinstance(kind, Kind):
            fields, missing = kind.fields, f"{described(kind)} has no field `{word.text}`"
        else:
            advice = suggest(name, map(str, rulebook.kinds()), "write `KIND(x).FIELD changes`")
            message = f"no kind is called `{name}`"
            self._environment.unknown("unknown-type", written.target, message, advice)
            return None
        field = fields.get(word.text)
        if field is None:
            advice = "name a `var`, or a kind's field as in `Unit(u).at changes`"
            code = "unknown-field" if written.watched else "unknown-name"
            self._environment.unknown(code, word, missing, suggest(word.text, fields, advice))
        elif not field.changing:
            advice = f"declare it as `var {field.name}: {field.type}`"
            self._report.error("not-changeable", f"`{field.name}` cannot change", word.span, advice)
            return None
        return field

    def check(self, written: tree.Trigger, section: Section) -> None:
        heading = written.span.part(0, len(written.span.text.partition("\n")[0]))
        trigger = Trigger(heading, [section], timing=written.timing)
        trigger.prevails = bool(written.despite)
        body = Body(f"`{written.timing} {written.target.text}`", written.target.span, None)
        routine, implied = self._occasions.get(written), list[ir.Expression]()
        if isinstance(written, tree.ChangeTrigger):
            checker, implied = self._bind_change(trigger, written, routine)
        elif isinstance(written, tree.PeriodTrigger):
            checker = bind(self._environment, trigger, written, [])
        else:
            advice = "change a rule with `override`, `modify` or `forbid`"
            categories = ("procedure", "action")
            routine = find_routine(self._environment, written.target, categories, advice)
            checker = self._bind_call(trigger, written, routine, body)
        checker.scope.note_assignments(written.body)
        check_condition(checker, trigger, written.when, implied)
        trigger.body = check_body(checker, written.body, body)
        if routine:
            trigger.heading = routine.moment(trigger.timing)
            routine.triggers.append(trigger)
            self._relations.add(trigger, written)

    def _bind_call(
        self, trigger: Trigger, written: tree.Trigger, routine: Routine | None, body: Body
    ) -> Expressions:
        checker = bind(self._environment, trigger, written, routine.parameters if routine else None)
        result = routine.result if routine else BROKEN
        if written.timing == "before":
            body.may_cancel, body.cancelled_result = written.target.text, result
        elif written.timing == "instead of":
            body.result, body.replacing = result, routine
        elif result:
            trigger.it = checker.scope.it = ir.Local("it", result)
        return checker

    def _bind_change(
        self, trigger: Trigger, written: tree.ChangeTrigger, occasion: Routine | None
    ) -> tuple[Expressions, list[ir.Expression]]:
        """The old value is its last parameter. A field of a wider kind implies a test of kind."""
        kind = self._rulebook.types.get(written.target.text) if written.watched else None
        keys = occasion.parameters[:-1] if occasion else None
        is_narrower = bool(keys and kind and keys[0][1] is not kind)
        if occasion and kind:
            keys = [(kind.name[0].lower(), kind)]
        checker = bind(self._environment, trigger, written, keys, "name" if kind else "key")
        checker.scope.it = ir.Local("it", occasion.parameters[-1][1] if occasion else BROKEN)
        trigger.parameters.append(checker.scope.it)
        if not (is_narrower and isinstance(kind, Kind) and written.watched and written.bindings):
            return checker, []
        span = Span(trigger.span.source, written.target.span.start, written.watched.span.start - 1)
        piece = ir.Read(written.bindings[0].span, kind, trigger.parameters[0])
        return checker, [ir.IsKind(span, BOOL, piece, kind)]

    def relate(self, routine: Routine) -> None:
        triggers = routine.triggers
        self._relations.set_aside(triggers, f"have a trigger on `{routine.name}`")
        for timing in dict.fromkeys(each.timing for each in triggers):
            alike = [each for each in triggers if each.timing == timing]
            self._relations.order(alike, f"have a trigger `{routine.moment(timing)}`")
        self._relations.refuse_cycles(triggers)
        for trigger in (each for each in triggers if each.timing != "after"):
            for above in reachable(trigger, lambda each: each.yields_to):
                self._refuse_early_result(above, trigger)

    def _refuse_early_result(self, above: Trigger, trigger: Trigger) -> None:
        for node in ir.walk(above.when):
            spend(1)
            if isinstance(node, ir.Read) and node.local is above.it:
                message = f"this is tested before the call, to set {trigger.section} aside"
                advice = "there is no `it` yet: test the result with `if`, in the body"
                self._report.error("misplaced", message, node.span, advice)

    def check_periods(self) -> None:
        periods = self._environment.periods
        for written in self._occasions:
            name = written.target.text
            is_unknown = isinstance(written, tree.PeriodTrigger) and name not in periods
            if is_unknown and not self._environment.unreadable:
                message = f"there is no `during {name}` block, so this never runs"
                advice = suggest(name, sorted(periods), f"put `during {name}:` round that part")
                self._report.error("unknown-period", message, written.target.span, advice)
