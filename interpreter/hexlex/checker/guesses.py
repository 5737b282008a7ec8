"""The assumed sections that bear on a result without running, and so without being cited.

One may replace a section whose lines would have applied, or declare the members of an enum or the
default of a record's field.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexlex.checker import in_force, ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Amendment, Passage, Routine, Rulebook, Section, Trigger

if TYPE_CHECKING:
    from hexlex.checker.active_rules import ActiveRules

_ORDERINGS = ("<", "<=", ">", ">=")
_BY_ORDER = ("min", "max", "sorted", "least", "most")


@dataclass(eq=False)
class Displaced(Passage):
    """An amendment or a trigger that would be in force but for the assumed `sections`.

    Without a `when` that can be tested, it counts as one that would have applied.
    """

    when: ir.Expression | None = None
    prevails: bool = False  # It sets other lines aside.


def displaced_lines(routine: Routine, rules: ActiveRules) -> list[Displaced]:
    lines: list[Amendment | Trigger] = [*routine.amendments, *routine.triggers, *routine.retired]
    return [
        Displaced(
            line.span,
            guesses,
            line.parameters,
            when=line.when if _can_test(line, rules) else None,
            prevails=line.prevails,
        )
        for line in lines
        if (guesses := _displacing(line.sections, rules))
    ]


def _displacing(sections: list[Section], rules: ActiveRules) -> list[Section]:
    """The assumed sections that alone keep these out of force."""
    options = rules.options
    others = [o for each in sections for o in each.replaced_by if in_force.switched_on(o, options)]
    if not others or any(each.status != "assumed" for each in others):
        return []
    if not all(in_force.switched_on(each, options) for each in sections):
        return []
    return [each for each in dict.fromkeys(others) if rules.has(each)]


def _can_test(line: Amendment | Trigger, rules: ActiveRules) -> bool:
    """A trigger's turn comes after others have changed the state, so it must read none."""
    nodes = list(ir.walk(line.when))
    calls = [each.routine for each in nodes if isinstance(each, ir.Call | ir.TableKeys)]
    if isinstance(line, Amendment):
        return all(map(rules.definition, calls))
    return not calls and not any(
        isinstance(each, ir.Variable | ir.At)
        or (isinstance(each, ir.FieldOf) and each.field.changing)
        or (isinstance(each, ir.Read) and each.local is line.it)
        for each in nodes
    )


def behind_offer(offer: ir.Offer, rules: ActiveRules) -> Iterator[Section]:
    """The assumed sections that keep an action off an offer, by replacing its section."""
    for offered in offer.actions:
        held = [offered.action, *rules.companions(offered.action)]
        every = rules.rulebook.companions(offered.action, lambda each: each.definitions)
        for action in (offered.action, *every):
            if not (action in held and rules.definition(action)):
                for definition in action.definitions:
                    yield from _displacing(definition.sections[:1], rules)
            for name, section in action.retired_companions:
                if all(each.name != name for each in held):
                    yield from _displacing([section], rules)


def behind_order(rule: Routine, rules: ActiveRules) -> Iterator[Section]:
    """A line that comes after one and before another orders those two, even if it never applies."""
    lines = rules.amendments(rule)
    for line in lines:
        if line.follows and any(line in each.follows for each in lines):
            yield from line.sections


def sections_behind(code: object, graph: Dependencies, rulebook: Rulebook) -> Iterator[Section]:
    """Every section that could bear on some code, under any options."""
    for routine in graph.reached(code):
        for passage in (*routine.passages(), *routine.retired):
            for section in passage.sections:
                yield from (section, *section.replaced_by)
    for node in graph.nodes_behind(code):
        if isinstance(node, ir.Expression) and (home := behind_type(node, rulebook)):
            yield home


def behind_type(node: ir.Expression, rulebook: Rulebook) -> Section | None:
    """The section whose enum this lists or puts in order, or whose record's default it takes."""
    used: types.Type | None = None
    match node:
        case ir.Constant(type=types.List(item=types.Enum() as enum)):
            used = enum
        case ir.Comparison() if node.operator in _ORDERINGS:
            used = types.present(node.left.type)
        case ir.Builtin() if node.name in _BY_ORDER:
            used = types.innermost((node.by.body if node.by else node.arguments[0]).type)
        case ir.Make(type=types.RecordType() as record):
            if record.span and any(each.span is node.span for each in node.items):
                return rulebook.section_at(record.span)
    return rulebook.section_at(used.span) if isinstance(used, types.Enum) and used.span else None
