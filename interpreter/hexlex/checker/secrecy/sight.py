"""Rules of sight: finding the one for some state or a kind, and calling it with `sees`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.model import IDENTITY, Routine, Rulebook
from hexlex.checker.types import BOOL, BROKEN, TEXT, Field, Kind
from hexlex.core.source import Span
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions


def concealed_by(subject: Field | Kind) -> Field | Kind:
    """Kinds share one rule with all their relatives, so that any of their lines can prevail."""
    owner = subject.owner if isinstance(subject, Field) else subject
    return owner.lineage()[-1] if isinstance(owner, Kind) else subject


def sight_name(subject: Field | Kind) -> str:
    return f"sight of {concealed_by(subject).name}"


def rule_of_sight(rulebook: Rulebook, subject: Field | Kind) -> Routine | None:
    rule = rulebook.routines.get(sight_name(subject))
    return rule if rule and rule.definitions else None


def check_sees(
    checker: Expressions, span: Span, given: dict[str, tree.Expression]
) -> ir.Expression:
    """`sees(p, x)`, where `x` reads state or a field, or is a piece."""
    if not (players := checker.rulebook.players):
        advice = "declare an enum of them, and name it under `players` in ruleset.yaml"
        return checker.fail("no-players", "`sees` needs the game's players", span, advice)
    player, seen = checker.require(given["player"], players), checker.check(given["x"])
    kind = types.present(seen.type)
    subject: Field | Kind
    if isinstance(seen, ir.Variable):
        subject, arguments = seen.field, seen.keys
    elif isinstance(seen, ir.FieldOf) and isinstance(seen.field.owner, Kind):
        subject, arguments = seen.field, [seen.owner, ir.Constant(span, TEXT, seen.field.name)]
    elif isinstance(kind, Kind) and kind.is_piece:
        subject, arguments = kind, [checker.present(seen), ir.Constant(span, TEXT, IDENTITY)]
    elif seen.type is BROKEN:
        return ir.broken(span)
    else:
        advice = "name a `var`, a field as in `u.steps`, or a piece"
        return checker.mismatch(seen, "something that can be hidden", advice)
    if rule := rule_of_sight(checker.rulebook, subject):
        return ir.Call(span, BOOL, rule, [player, *arguments])
    return ir.Constant(span, BOOL, True)
