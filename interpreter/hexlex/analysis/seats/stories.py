"""Why something is so, for a viewer who does not see everything."""

from __future__ import annotations

from dataclasses import replace

from hexlex.analysis.causes import Cause, Fact
from hexlex.core.diagnostics import error
from hexlex.core.values import Value, as_code
from hexlex.game.game import Stretch
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.retelling import retell
from hexlex.runtime.requests import Act
from hexlex.runtime.secrets import SECRET, needs_a_secret
from hexlex.runtime.trace import Node, build_tree, happenings_in, nodes
from hexlex.runtime.trace.pruning import part_leading_to

_UNTOLD = "The working behind this is not shown, since secrets may have a part in it."
_IN_SECRET = "This step was taken in secret, so its working is not shown."


def story_of(knowledge: Knowledge, number: int, line: int | None = None) -> Cause:
    """Of a step, or of one line of it: the call round it as far as it can be retold.

    Where there is no such call, it is only what the viewer saw happen.
    """
    seen = knowledge.stretch(number, number)
    happened, event, told = happenings_in(seen.events), 0, None
    if line is not None:
        if not 0 <= line < len(happened):
            raise error("no-step", f"step {number} has no such line", None, "choose one in the log")
        told = _change_behind(happened, line)
        event = knowledge.observations[number].seen[told.start].source or 0
    story = None if isinstance(told, nodes.SightNode) else retell(knowledge, number, event)
    if not (story and story.events):
        if line is None and happened and any(each.answer is SECRET for each in seen.steps):
            of_its_line = story_of(knowledge, number, 0)  # It may be part of an open action.
            if isinstance(of_its_line.trace, nodes.ActionNode):
                return of_its_line
        return _as_seen(seen, told)
    trace = story.trace()
    focus = _focus_in(story, trace, number, told)
    if focus and line is not None and told is not happened[line]:
        focus = _first_change_like(story, trace, number, focus)
    is_missed = (told and not focus) or number > story.last
    if is_missed and not isinstance(trace, nodes.ActionNode):  # It tells of something else.
        return _as_seen(seen, told)
    trace = part_leading_to(trace, focus) if focus else trace
    if (failure := story.failure) and not (focus and told):
        why = failure.diagnostics[0].message.replace("this needs", "The rest needs", 1)
        trace.children.append(_remark(f"{why}." if needs_a_secret(failure) else _UNTOLD, story))
    return Cause(number, replace(story, failure=None), trace, focus, story.cited)


def _as_seen(seen: Stretch, told: Node | None) -> Cause:
    """With no working: the line that was asked about, or else the step and all that it led to."""
    trace = seen.trace()
    answers = [
        (each.request.site, (each.request, each.answer), each.request.outcome(each.answer))
        for each in seen.steps
        if each.answer is not SECRET and not isinstance(each.answer, Act)
    ]
    asked = [told] if told else build_tree(answers)
    trace.children = [*asked] if told else [*asked, *trace.children]
    if not isinstance(told, nodes.SightNode):  # That cites the rule which hides the thing.
        is_secret = not told and any(each.answer is SECRET for each in seen.steps)
        trace.children.append(_remark(_IN_SECRET if is_secret else _UNTOLD, seen))
    return Cause(seen.last, seen, trace, next(iter(asked), None), 0)


def _change_behind(happened: list[Node], line: int) -> Node:
    """A piece that comes into sight is put down to its next change, if it has one."""
    told = happened[line]
    if not (isinstance(told, nodes.SightNode) and told.is_shown):
        return told
    piece = told.key if told.field else told.value
    changes = (each for each in happened[line:] if isinstance(each, nodes.ChangeNode))
    return next((each for each in changes if _same(each.key, piece)), told)


def _first_change_like(story: Stretch, trace: Node, number: int, change: Node) -> Node:
    """The step's first to the same piece. The log lacks it if the step has undone it again."""
    assert isinstance(change, nodes.ChangeNode)
    changes = (each for each in trace.find(nodes.ChangeNode) if _same(each.key, change.key))
    return next(each for each in changes if each.start >= story.start_of(number))


def _focus_in(story: Stretch, trace: Node, number: int, told: Node | None) -> Node | None:
    """The line that was told, or else the step's own roll, draw or choice."""
    if not story.first <= number <= story.last:
        return None
    start = story.start_of(number)
    later = (each for each in trace.walk() if each.start >= start and each is not trace)
    if told:
        return next((each for each in later if _is_like(each, told)), None)
    first = next(later, None) if number > story.first else None
    is_an_answer = isinstance(first, nodes.AnswerNode) and not isinstance(first, nodes.OfferNode)
    return first if is_an_answer else None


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
