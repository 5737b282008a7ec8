"""The part of a trace that leads to one of its nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from copy import copy

from hexlex.core.values import Piece, Place, Thing, Value
from hexlex.runtime.trace import nodes
from hexlex.runtime.trace.nodes import Node

# What came before one of these in the same block belongs to another story.
_BREAKS = (nodes.OfferNode, nodes.ActionNode, nodes.PeriodNode, nodes.ResetNode)


def part_leading_to(whole: Node, focus: Node) -> Node:
    """A copy of a call round `focus`, with only what came before it and bears on it.

    The call is the innermost that holds a roll or a decision on the way, and at most the whole
    action, or all of it that lies in one period. What a roll or a decision led to is kept too.
    """
    way = _way_to(whole, focus)
    about = _subjects(focus, way)
    part, has_answer = focus, isinstance(focus, nodes.AnswerNode)
    wants_result = has_answer
    for parent, child in zip(way[-2::-1], way[::-1], strict=False):
        if isinstance(parent, nodes.PeriodNode) and part is not focus and _has_working(part):
            break
        at = parent.children.index(child)
        earlier = _bearing_on(child, about, _up_to_a_break(reversed(parent.children[:at])))[::-1]
        later = _results(parent.children[at + 1 :]) if wants_result else []
        inner, part = part, copy(parent)
        part.children = [*earlier, inner, *later]
        has_answer |= any(
            isinstance(each, nodes.AnswerNode) and not each.request.forced for each in earlier
        )
        wants_result &= not later
        is_whole = has_answer and not wants_result and not isinstance(parent, nodes.StatementNode)
        if is_whole or isinstance(parent, nodes.ActionNode | nodes.PeriodNode):
            break
    return part


def _way_to(whole: Node, focus: Node) -> list[Node]:
    way = [whole]
    while way[-1] is not focus:
        holders = (each for each in way[-1].children if each.start <= focus.start < each.end)
        way.append(next(holders))
    return way


def _has_working(part: Node) -> bool:
    return any(isinstance(each, nodes.RuleNode | nodes.TableNode) for each in part.walk())


def _up_to_a_break(siblings: Iterable[Node]) -> Iterator[Node]:
    for each in siblings:
        if isinstance(each, _BREAKS):
            return
        yield each


def _results(later: list[Node]) -> list[Node]:
    """What followed an answer in the same call, until the next one."""
    found: list[Node] = []
    for each in _up_to_a_break(later):
        if isinstance(each, nodes.AnswerNode) and any(map(_has_working, found)):
            break
        found.append(each)
    return found


def _bearing_on(last: Node, about: set[Thing], latest_first: Iterable[Node]) -> list[Node]:
    """Leaves out the other turns of a loop: what is done again, or done to something else."""
    found, done, worked_out = [], {last.span}, set()
    for each in latest_first:
        named = _named(each)
        is_of_others = {*map(type, named)} & {*map(type, about)} and not named & about
        is_done_to = isinstance(each, nodes.ChangeNode | nodes.ProcedureNode)
        # A rule about another piece may be a reason, unless it was asked of this one too.
        if is_of_others and (is_done_to or each.span in worked_out):
            continue
        if named & about:
            worked_out.add(each.span)
        if each.span in done:
            if isinstance(each, nodes.AnswerNode):
                break
            continue
        if isinstance(each, nodes.AnswerNode | nodes.NoteNode | nodes.ProcedureNode):
            done.add(each.span)
        found.append(each)
    return found


def _named(node: Node) -> set[Thing]:
    """What a node is about: its pieces, or failing those its places."""
    things = set(_things((node.key,) if isinstance(node, nodes.ChangeNode) else node.inputs))
    return {each for each in things if isinstance(each, Piece)} or things


def _things(value: Value) -> Iterator[Thing]:
    if isinstance(value, Piece | Place):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _things(item)


def _subjects(focus: Node, way: list[Node]) -> set[Thing]:
    """A note is about what it names, and what names nothing is about what its call is."""
    if isinstance(focus, nodes.NoteNode):
        words = set(re.findall(r"\w+", str(focus.value)))
        near = (thing for each in way[-2].children for thing in _named(each))
        if named := {each for each in near if isinstance(each, Piece) and each.name in words}:
            return set(named)
    calls = (each for each in reversed(way) if isinstance(each, nodes.CallNode | nodes.ChangeNode))
    return next(filter(None, map(_named, calls)), set())
