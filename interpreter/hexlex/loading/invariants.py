"""Testing a position against the invariants, and saying in the rulebook's words why it fails."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hexlex.checker import ir
from hexlex.checker.model import Section
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Span
from hexlex.core.values import show_call
from hexlex.core.wording import quoting
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.legality.actions import check_invariants
from hexlex.runtime.legality.barriers import forbids_behind
from hexlex.runtime.linkage import Link, Mode
from hexlex.runtime.state import State
from hexlex.runtime.trace import build_tree
from hexlex.runtime.trace.nodes import CallNode


def require_kept(link: Link, state: State, blame: Span) -> None:
    """The error points at `blame`, which is where the state was written."""
    try:
        check_invariants(Context(link, state.copy()))
    except RuleError as failure:
        found = failure.diagnostics[0]
        related = [(found.span, "the invariant is tested here")] if found.span else []
        message = found.message
        if found.code == "invariant" and found.span:
            message += "".join(quoting(each.prose) for each in failure.sections)
            for section, call, span in dict.fromkeys(_forbids(link, state, found.span)):
                message += f"; {section.label} forbids `{call}`{quoting(section.prose)}"
                related.append((span, "it is forbidden here"))
        raise HexlexError(
            replace(found, message=message, span=blame, related=(*related,))
        ) from None


def _forbids(link: Link, state: State, broken: Span) -> Iterator[tuple[Section, str, Span]]:
    """Those that made the last rule tested false, if the invariant needs that rule true."""
    traced = Context(link.in_mode(Mode.TRACED), state.copy())
    with suppress(HexlexError):
        traced.link.invariants()(traced)
    conditions = (each.condition for each in link.world.rulebook.invariants)
    test = next((each for each in conditions if each and each.span == broken), None)
    match test:
        case ir.Builtin(name="all", arguments=[ir.Comprehension() as items]):
            test = items.item
    parts = test.operands if isinstance(test, ir.Logic) else [test]
    needed = {each.routine for each in parts if isinstance(each, ir.Call)}
    for call in build_tree(traced.events or [])[-1:]:
        if isinstance(call, CallNode) and call.value is False and call.routine in needed:
            for forbid in forbids_behind(call):
                line = forbid.passage
                yield line.section, show_call(call.routine.name, call.arguments), line.span
