"""Why something is so, for a viewer who does not see everything."""

from __future__ import annotations

from dataclasses import replace

from hexlex.analysis.causes import Cause, Fact
from hexlex.core.diagnostics import error
from hexlex.core.values import Value, as_code
from hexlex.game.game import Stretch
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.retelling import retell
from hexlex.runtime.secrets import SECRET, needs_a_secret
from hexlex.runtime.trace import Node, happenings_in, nodes

_UNTOLD = "The working behind this is not shown, since secrets may have a part in it."


def story_of(knowledge: Knowledge, number: int, line: int | None = None) -> Cause:
    """Of a step, or of one line of it: the call round it as far as it can be retold.

    Where there is no such call, it is only what the viewer saw happen.
    """
    seen = knowledge.stretch(number, number)
    happened, event, told = happenings_in(seen.events), 0, None
    if line is not None:
        if not 0 <= line < len(happened):
            raise error("no-step", f"step {number} has no such line", None, "choose one in the log")
        told = happened[line]
        event = knowledge.observations[number].seen[told.start].source or 0
    story = retell(knowledge, number, event)
    if not (story and story.events):
        trace = seen.trace()
        trace.children.append(_remark(_UNTOLD, seen))
        focus = next(
            (it for it in trace.walk() if told and it.start == told.start and it is not trace), None
        )
        return Cause(number, seen, trace, focus, 0)
    trace = story.trace()
    focus = next((each for each in trace.walk() if told and _is_like(each, told)), None)
    if failure := story.failure:
        why = failure.diagnostics[0].message.replace("this needs", "The rest needs", 1)
        trace.children.append(_remark(f"{why}." if needs_a_secret(failure) else _UNTOLD, story))
    return Cause(number, replace(story, failure=None), trace, focus, story.cited)


def _remark(text: str, stretch: Stretch) -> Node:
    end = len(stretch.events)
    return nodes.NoteNode("", SECRET.span, None, text, start=end, end=end)


def _is_like(node: Node, told: Node) -> bool:
    if isinstance(node, nodes.ChangeNode) and isinstance(told, nodes.ChangeNode):
        return node.field is told.field and _same(node.key, told.key)
    return type(node) is type(told) and node.span == told.span


def _same(one: Value, other: Value) -> bool:
    """A piece is not the same object in each of a viewer's worlds."""
    return as_code(one) == as_code(other)


def last_change(knowledge: Knowledge, fact: Fact) -> Fact:
    """A fact that reads a `var`, with the step at which the viewer saw it change."""
    assert fact.state
    field, key = fact.state
    for number in reversed(range(len(knowledge.observations))):
        events = [each.event for each in knowledge.observations[number].seen]
        for line, node in reversed([*enumerate(happenings_in(events))]):
            if not isinstance(node, nodes.ChangeNode | nodes.SightNode):
                continue
            if node.field is field and _same(node.key, key):
                if isinstance(node, nodes.ChangeNode) and _same(node.value, fact.working.value):
                    return replace(fact, cause=story_of(knowledge, number, line))
                return Fact(fact.working)
    start = knowledge.first.position()
    is_as_set_up = _same(start.state.read(field, key), fact.working.value) and not field.period
    return fact if is_as_set_up else Fact(fact.working)
