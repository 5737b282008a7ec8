"""The part of a trace that leads to one of its nodes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy

from hexlex.core.values import Piece, Place, Thing, Value
from hexlex.runtime.trace import nodes
from hexlex.runtime.trace.nodes import Node

# What came before one of these in the same block belongs to another story.
_BREAKS = (nodes.OfferNode, nodes.ActionNode, nodes.PeriodNode, nodes.ResetNode, nodes.BodyNode)
_CHANCE = (nodes.RollNode, nodes.DrawNode)


def part_leading_to(whole: Node, focus: Node) -> Node:
    """A copy of a call round `focus`, with only what came before it and bears on it.

    The call is the innermost in which chance has a part before it, and at most the whole action,
    or all of it that lies in one period. If `focus` is an answer, what it led to is kept too.
    """
    way = _way_to(whole, focus)
    about = _subjects(focus, way)
    part, has_chance = focus, isinstance(focus, _CHANCE)
    wants_result = isinstance(focus, nodes.AnswerNode)
    for parent, child in zip(way[-2::-1], way[::-1], strict=False):
        if isinstance(parent, nodes.PeriodNode) and part is not focus and _has_working(part):
            break
        at = parent.children.index(child)
        before = list(_up_to_a_break(reversed(parent.children[:at])))
        earlier = _bearing_on(child, about, before)[::-1]
        if before and isinstance(before[0], nodes.WordingNode):  # The figures in a note.
            earlier[-1:] = before[0].children
        following = parent.children[at + 1 :]
        later = _results(following, focus, before) if wants_result else []
        inner, part = part, copy(parent)
        part.children = [*earlier, inner, *later]
        has_chance |= any(isinstance(each, _CHANCE) for each in earlier)
        wants_result &= not following
        is_whole = has_chance and not wants_result and not _is_a_fragment(parent)
        if is_whole or isinstance(parent, nodes.ActionNode | nodes.PeriodNode):
            break
    return part


def _is_a_fragment(node: Node) -> bool:
    """Only its caller shows what a call that is given bare numbers was made for."""
    if isinstance(node, nodes.ProcedureNode) and node.routine.result and node.arguments:
        return not _named(node)
    return isinstance(node, nodes.StatementNode)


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


def _results(later: list[Node], answer: Node, before: list[Node]) -> list[Node]:
    """What followed an answer in the same call, until the next one or the next `offer`."""
    found: list[Node] = []
    for each in _up_to_a_break(later):
        is_next = each.span == answer.span or any(map(_has_working, found))
        if (isinstance(each, nodes.AnswerNode) and is_next) or any(each.find(nodes.OfferNode)):
            break
        found.append(each)
    # What is worked out again is for the next turn of a loop.
    again = [(each.span, each.inputs) for each in before if isinstance(each, nodes.RuleNode)]
    while found and (found[-1].span, found[-1].inputs) in again:
        found.pop()
    return found


def _bearing_on(last: Node, about: set[Thing], latest_first: list[Node]) -> list[Node]:
    """Leaves out the other turns of a loop: what is done again, or done to something else."""
    found: list[Node] = []
    done, worked_out = {last.span}, set()
    turns = Counter(each.span for each in latest_first)
    is_apart = not about and isinstance(last, nodes.NoteNode | nodes.ChangeNode)
    is_apart &= last.span not in turns
    has_chosen = False
    for each in latest_first:
        if each.span == last.span and any(isinstance(it, nodes.AnswerNode) for it in found):
            break  # Each turn of this loop has an answer of its own.
        named = _named(each)
        # What names nothing owes nothing to an earlier loop over pieces, nor to its notes.
        if is_apart and (isinstance(each, nodes.NoteNode) or (named and turns[each.span] > 1)):
            continue
        if isinstance(each, nodes.NoteNode) and has_chosen:  # It told of an earlier choice.
            continue
        if isinstance(last, nodes.AnswerNode) and _is_of_the_last_turn(each, last):
            continue
        has_chosen |= isinstance(each, nodes.ChoiceNode)
        is_of_others = bool({*map(type, named)} & {*map(type, about)})
        if named & about:
            worked_out.add(each.span)
        # A rule about another piece may be a reason, unless it was asked of this one too.
        elif _is_by_the_way(each, is_of_others) or (is_of_others and each.span in worked_out):
            continue
        if each.span in done:
            if isinstance(each, nodes.AnswerNode):
                break
            continue
        if isinstance(each, nodes.AnswerNode | nodes.NoteNode | nodes.ProcedureNode):
            done.add(each.span)
        found.append(each)
    return found


def _is_of_the_last_turn(earlier: Node, node: Node) -> bool:
    """Whether it was done first, though it is written further down the same block."""
    is_done = isinstance(earlier, nodes.ChangeNode | nodes.NoteNode)
    return (
        is_done and earlier.span.source is node.span.source and earlier.span.line > node.span.line
    )


def _is_by_the_way(node: Node, is_of_others: bool) -> bool:
    """Whether it was only done, to others or with no roll, and gave no result to go on with."""
    if isinstance(node, nodes.ProcedureNode) and node.routine.result is None:
        return is_of_others or not any(isinstance(each, _CHANCE) for each in node.walk())
    return is_of_others and isinstance(node, nodes.ChangeNode)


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
    kinds = nodes.CallNode, nodes.ChangeNode, nodes.DrawNode
    calls = (each for each in reversed(way) if isinstance(each, kinds))
    return next(filter(None, map(_named, calls)), set())
