"""What a run does about an action's legality: insisting on it, and tracing it."""

from __future__ import annotations

from hexlex.checker.model import Routine
from hexlex.core.values import Place, Value
from hexlex.core.wording import quoting
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Focus
from hexlex.runtime.legality.refusals import Refusal, explain_refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act
from hexlex.runtime.sites import Site

Arguments = tuple[Value, ...]
_PLAIN = Mode.PLAIN  # A member of an enum is slow to look up.


def require_legal(c: Context, act: Act) -> None:
    """Raises `Refusal`, having changed nothing, unless the action is legal."""
    aside = c.for_tests()
    try:
        legal = aside.link.tests[act.action].onward[0](aside, None, act.arguments)
    except RuleError:
        if aside is not c:  # Again on the record, so that the trace shows what led to the error.
            c.open(c.link.legality(act.action).site, act.arguments)
            retrace(c, act.action, act.arguments)
        raise
    if aside is not c:
        c.absorb(aside)
    if not legal:
        raise explain_refusal(c, act)


def insist(c: Context, site: Site, arguments: Arguments) -> None:
    """An action that the rules themselves `do` must be legal."""
    try:
        require_legal(c, Act(site.subject, arguments))
    except Refusal as refusal:
        if c.link.mode is not Mode.PLAIN:
            c.cited |= c.world.rulebook.guesses_in(refusal.cited)
        suggestion = "test the conditions before `do`, or `offer` the action"
        message, last = refusal.diagnostics[0].message, refusal.sections[-1]
        message += f". {last} says{quoting(last.prose)}" if last.prose else ""
        raise RuleError("refused", message, site.span, suggestion, refusal.sections) from None


def retrace(c: Context, action: Routine, arguments: Arguments) -> None:
    """Tests an action again, for the citations and the trace of why it is legal."""
    if c.thorough:  # The menu has already cited all that it tested.
        return
    legality = c.link.legality(action)
    for count in range(len(arguments) + 1):
        known = arguments[:count]
        if legality.player and legality.player_needs == count:
            legality.player(c, *known)
        if forbids := legality.forbids[count]:
            forbids(c, *known)
        if count < len(arguments):
            value = arguments[count]
            c.focus = (
                Focus(value, legality.searches[count], legality.compares[count])
                if isinstance(value, Place)
                else None
            )
            legality.lists[count](c, *known)
            c.focus = None


def check_invariants(c: Context) -> None:
    """Off the record, in the run's own context, since a new one is slow to make."""
    saved = c.link, c.events
    c.link, c.events = c.link.in_mode(_PLAIN), None
    try:
        c.link.invariants()(c)
    finally:
        c.link, c.events = saved
