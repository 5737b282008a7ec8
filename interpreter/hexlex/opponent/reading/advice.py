"""A ruleset's `advice.rules`: numbers that its author adds to the computer's own judgement.

They are checked against the rulebook, but are no part of it: no rule can call them, no result cites
them, and no record's hash holds them.
"""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker import ir, types
from hexlex.checker.expressions import Expressions
from hexlex.checker.scope import Environment, Scope
from hexlex.core.diagnostics import Report
from hexlex.core.effort import metered
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.reading.marches import is_on_the_map
from hexlex.syntax import tree
from hexlex.syntax.parser import parse_file

_FORM = "write `rule NAME(p: PLAYERS) -> number = ...`, or the same for a kind of piece"


@dataclass(frozen=True)
class Maxim:
    """One rule of advice: what a player has, or what a piece on the map gives its owner."""

    name: str
    subject: ir.Local
    value: ir.Expression


def read_advice(ruleset: LoadedRuleset) -> list[Maxim]:
    """A rule replaces one of the same name in a ruleset that is extended."""
    report, found = Report(), dict[str, Maxim]()
    for file in ruleset.files.advice:
        with report.collecting(), metered(ruleset.limits, "the advice"):
            parsed, own = parse_file(file.read(), ruleset.limits, report), dict[str, Maxim]()
            for part in (parsed.preamble, *parsed.sections):
                for each in filter(None, (part.heading, *part.marks, *part.phrases)):
                    message = "advice has no headings, marks or phrases"
                    report.error("bad-advice", message, each.span, "start the line with `#`")
                for declaration in part.declarations:
                    maxim = _checked(declaration, ruleset, report)
                    if maxim and own.setdefault(maxim.name, maxim) is not maxim:
                        message = f"`{maxim.name}` is already declared"
                        report.error("duplicate-name", message, declaration.span, "rename one")
            found |= own
    report.raise_errors()
    return list(found.values())


def _checked(written: tree.Declaration, ruleset: LoadedRuleset, report: Report) -> Maxim | None:
    if isinstance(written, tree.Unreadable):
        return None
    if not (isinstance(written, tree.Rule) and written.value and len(written.parameters) == 1):
        message = "advice holds only rules of one parameter and one expression"
        report.error("bad-advice", message, written.span, _FORM)
        return None
    environment = Environment(ruleset.rulebook, ruleset.atlas, report)
    checker, (parameter,) = Expressions(environment, Scope(environment)), written.parameters
    type_, players = environment.resolve_type(parameter.type), ruleset.rulebook.players
    is_player = type_ is players if players else isinstance(type_, types.Enum)
    if not (is_player or type_ is types.BROKEN or is_on_the_map(type_)):
        message = f"advice is about a player or a piece on the map, not {types.described(type_)}"
        report.error("bad-advice", message, parameter.span, _FORM)
    if written.result and not types.is_numeric(environment.resolve_type(written.result)):
        report.error("bad-advice", "advice gives a number", written.result.span, _FORM)
    subject = checker.scope.declare(parameter.name, types.present(type_))
    return Maxim(written.name.text, subject, checker.require(written.value, types.NUMBER))
