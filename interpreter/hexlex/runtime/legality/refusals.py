"""Why an action is not legal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from hexlex.checker import ir
from hexlex.checker.model import Section
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Place, Value
from hexlex.core.wording import joined
from hexlex.runtime.context import Context
from hexlex.runtime.focus import Focus
from hexlex.runtime.legality.barriers import explain_miss, forbids_behind
from hexlex.runtime.legality.reasons import (
    Forbidden,
    NothingFollows,
    NotListed,
    Reason,
    WrongPlayer,
)
from hexlex.runtime.legality.wording import reason_text
from hexlex.runtime.linkage import Legality, Mode
from hexlex.runtime.requests import OPEN, Act
from hexlex.runtime.trace import Node, build_tree
from hexlex.runtime.trace.nodes import AmendmentNode, CallNode, SupposingNode
from hexlex.runtime.why_not.asking import why_refused
from hexlex.runtime.why_not.facts import Obstacle, deciding_sections, leading
from hexlex.runtime.why_not.wording import Sentence, sentences


class Refusal(HexlexError):
    """An action that is not legal.

    `reasons` and `sections` hold all that was met in testing it, and are what a worked example's
    `refused` is held to. `obstacles` are what decides. They are worked out only when asked for.
    """

    def __init__(
        self, act: Act, reasons: list[Reason], trace: Node, context: Context, player: Value
    ) -> None:
        Exception.__init__(self, act)
        self.act = act
        self.reasons = list(dict.fromkeys(reasons))
        self.sections = list(dict.fromkeys(reason.section for reason in reasons))
        self.trace = trace
        self.cited = context.cited | sum(section.bit for section in self.sections)
        self._then = Context(context.link, context.state.copy())
        self._player = player

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        return why_refused(self._then, self.act, self._player)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """What decides; or, if that could not be worked out within the budget, every reason."""
        plainly = (Sentence(reason_text(each), [each.section]) for each in self.reasons)
        return sentences(self.obstacles) or list(plainly)

    @property
    def decisive(self) -> list[Section]:
        return deciding_sections(self.obstacles)

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:  # type: ignore[override]
        labels = joined(
            each.label for each in deciding_sections(leading(self.obstacles)) or self.sections
        )
        why = ". ".join(each.text for each in self.sentences)
        message = f"`{self.act}` is refused by {labels}: {why}"
        return (Diagnostic("refused", message, None, "take another action"),)


def explain_refusal(context: Context, act: Act, player: Value = None) -> Refusal:
    """The first failing test gives reasons, and so do later forbids while the arguments fit."""
    c = context.in_mode(Mode.TRACED)
    c.fuel = c.limits.steps
    legality = c.link.legality(act.action)
    definition = legality.definition
    c.cited = definition.bits
    c.open(legality.site, act.arguments)
    reasons: list[Reason] = []
    for count in range(len(act.arguments) + 1):
        known = act.arguments[:count]
        if not reasons:
            reasons += _wrong_player(c, legality, known, player)
        reasons += (_also_forbidden if reasons else _forbidden)(c, legality, known)
        if count == len(act.arguments):
            break
        if reasons:
            if not _quietly_listed(c, legality, known, act.arguments[count]):
                break
        elif reasons := list(_outside_list(c, legality, known, act.arguments[count])):
            break
    if not reasons:  # The arguments so far are fine, but none can follow them.
        following = definition.parameters[len(act.arguments)].name
        reasons = [NothingFollows(definition.section, following)]
        _rest_on_what_follows(c, act, player)
    assert c.events
    return Refusal(act, reasons, build_tree(c.events)[0], c, player)


def _rest_on_what_follows(c: Context, act: Act, player: Value) -> None:
    """On the guesses that barred each way to finish the action."""
    if c.world.has_guesses:
        aside = c.in_mode(Mode.CITED)
        pattern = (*act.arguments, *[OPEN] * (len(act.action.parameters) - len(act.arguments)))
        with suppress(HexlexError):
            aside.link.tests[act.action].onward[0](aside, player, pattern)
        c.cited |= c.world.rulebook.guesses_in(aside.cited)


def _wrong_player(
    c: Context, legality: Legality, known: tuple[Value, ...], player: Value
) -> Iterator[Reason]:
    if player and legality.player and legality.player_needs == len(known):
        owner = legality.player(c, *known)
        if owner is not player:
            yield WrongPlayer(legality.definition.section, owner, player)


def _forbidden(c: Context, legality: Legality, known: tuple[Value, ...]) -> list[Reason]:
    assert c.events is not None
    forbids, start = legality.forbids[len(known)], len(c.events)
    if not forbids or not forbids(c, *known):
        return []
    return [
        reason
        for test in build_tree(c.events, start)
        if isinstance(test, AmendmentNode) and test.verb == "forbid"
        for reason in _reasons_of(test, known)
    ]


def _also_forbidden(c: Context, legality: Legality, known: tuple[Value, ...]) -> list[Reason]:
    """Later forbids may take the earlier ones for granted, so an error here is no reason."""
    try:
        with c.muted():
            forbids = legality.forbids[len(known)]
            applies = forbids and forbids(c, *known)
    except HexlexError:
        return []
    return _forbidden(c, legality, known) if applies else []


def _quietly_listed(c: Context, legality: Legality, known: tuple[Value, ...], value: Value) -> bool:
    try:
        with c.muted():
            return value in legality.lists[len(known)](c, *known)
    except HexlexError:
        return False


def _reasons_of(forbid: AmendmentNode, arguments: tuple[Value, ...]) -> Iterator[Reason]:
    """A forbid is a reason. So are those behind it, when it says `not some_rule(...)`."""
    line = forbid.passage
    yield Forbidden(line.section, line, arguments, forbid.held)
    negated = (each.operand for each in ir.walk(line.when) if isinstance(each, ir.Unary))
    tests = (each.value if isinstance(each, ir.Supposing) else each for each in negated)
    denied = {each.routine for each in tests if isinstance(each, ir.Call)}
    for call in forbid.walk(lambda each: each is forbid or isinstance(each, SupposingNode)):
        if isinstance(call, CallNode) and call.routine in denied and call.value is False:
            for inner in forbids_behind(call):
                yield from _reasons_of(inner, inner.arguments)


def _outside_list(
    c: Context, legality: Legality, known: tuple[Value, ...], value: Value
) -> Iterator[Reason]:
    definition, index = legality.definition, len(known)
    focus = c.focus = (
        Focus(value, legality.searches[index], legality.compares[index])
        if isinstance(value, Place)
        else None
    )
    listed = value in legality.lists[index](c, *known)
    c.focus = None
    if not listed:
        yield NotListed(definition.section, definition, known, value)
        told: set[Section | None] = set()
        for miss in focus.misses if focus else ():
            yield from explain_miss(c, miss, value, definition.section, told)
