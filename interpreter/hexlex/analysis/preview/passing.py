"""What a pass would end. It is read from the rules alone, so it gives away nothing of the state."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine
from hexlex.game.session import Session
from hexlex.runtime.requests import Offer


def period_ended_by_pass(session: Session, offer: Offer) -> str | None:
    """The label of the innermost period, if the offer is the last that anyone is asked in it."""
    game = session.game
    if not game.machine.state.periods:
        return None
    name, label = game.machine.state.periods[-1]
    rules = game.position.program.active_rules
    periods = [
        each
        for each in rules.dependencies.nodes_behind(game.call.action)
        if isinstance(each, ir.During) and each.period == name
    ]
    statement = offer.site.subject
    is_last = any(statement in _last_asked(each.body, rules, set()) for each in periods)
    return label if is_last else None


def _last_asked(
    body: list[ir.Statement], rules: ActiveRules, seen: set[Routine]
) -> Iterator[ir.Statement]:
    """The statements of a block after which it has no decision left."""
    for statement in reversed(body):
        if not rules.dependencies.footprint(statement).uses & {ir.Offer, ir.Choose}:
            continue
        if isinstance(statement, ir.If):
            for branch in [*(each.body for each in statement.branches), statement.otherwise]:
                yield from _last_asked(branch, rules, seen)
        elif isinstance(statement, ir.Do) and statement.routine not in seen:
            if definition := rules.definition(statement.routine):
                yield from _last_asked(definition.body, rules, seen | {statement.routine})
        else:
            yield statement
        return
