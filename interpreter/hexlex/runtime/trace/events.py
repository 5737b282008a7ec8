"""The flat events that a run records, and the only code that reads them.

An event is `(site, details)` to open a node, `(None, value)` to close one, or
`(site, details, value)` for a node without children. `_node` says what each site's details are.
A repeat of a cached call is one event, whose detail is the index at which the first call opened.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, TypeAlias

from hexlex.checker.model import Amendment, Section, Trigger
from hexlex.core.values import Value
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.state import State
from hexlex.runtime.trace import nodes
from hexlex.runtime.trace.nodes import UNFINISHED, Node

Event: TypeAlias = tuple[Any, ...]

_CALLS: dict[SiteKind, type[nodes.CallNode | nodes.TriggersNode]] = {
    SiteKind.RULE: nodes.RuleNode,
    SiteKind.TABLE: nodes.TableNode,
    SiteKind.PROCEDURE: nodes.ProcedureNode,
    SiteKind.ACTION: nodes.ActionNode,
    SiteKind.OCCASION: nodes.OccasionNode,
    SiteKind.HANDED_ON: nodes.HandedOnNode,
}
_ANSWERS: dict[SiteKind, type[nodes.AnswerNode]] = {
    SiteKind.ROLL: nodes.RollNode,
    SiteKind.DRAW: nodes.DrawNode,
    SiteKind.CHOICE: nodes.ChoiceNode,
    SiteKind.OFFER: nodes.OfferNode,
}
_WITHOUT_DETAILS: dict[SiteKind, type[Node]] = {
    SiteKind.ASSUMPTION: nodes.AssumptionNode,
    SiteKind.LET: nodes.LetNode,
    SiteKind.WORDING: nodes.WordingNode,
    SiteKind.STATEMENT: nodes.StatementNode,
    SiteKind.RESET: nodes.ResetNode,
    SiteKind.VICTORY: nodes.VictoryNode,
    SiteKind.CANCEL: nodes.CancelNode,
    SiteKind.OPTION: nodes.OptionNode,
}
_HAPPENINGS = {
    SiteKind.CHANGE,
    SiteKind.NOTE,
    SiteKind.PERIOD,
    SiteKind.SIGHT,
    SiteKind.CANCEL,
    SiteKind.VICTORY,
}


@dataclass(eq=False, kw_only=True)
class _Test(nodes.ConditionalNode):
    """Closes with True, with the span that was false, or with `SetAside`. No tree keeps one."""


def _node(site: Site, details: tuple[Value, ...], value: Value = UNFINISHED) -> Node:
    kind, common = site.kind, (site.name, site.span, site.section, value)
    if kind in _CALLS:
        return _CALLS[kind](*common, routine=site.subject, arguments=details)
    if kind in _WITHOUT_DETAILS:
        return _WITHOUT_DETAILS[kind](*common)
    event: Event = (kind, *details)
    match event:
        case (SiteKind.TEST,):
            return _Test(*common, passage=site.subject)
        case (SiteKind.EFFECT,):
            return _applied(site.subject, *common)
        case (SiteKind.BASE,):
            return nodes.OwnValueNode(*common, passage=site.subject)
        case SiteKind.CELL, entry:
            return nodes.CellNode(*common, entry=entry)
        case SiteKind.CHANGE, key, old:
            return nodes.ChangeNode(*common, field=site.subject, key=key, old=old)
        case SiteKind.SUPPOSING, *supposed:
            return nodes.SupposingNode(*common, supposed=tuple(supposed))
        case SiteKind.TOGETHER, *items:
            return nodes.TogetherNode(*common, items=tuple(items))
        case SiteKind.BODY, item:
            return nodes.BodyNode(*common, item=item)
        case SiteKind.NOTE, audience:
            return nodes.NoteNode(*common, audience=audience)
        case SiteKind.SIGHT, key, is_shown:
            return nodes.SightNode(*common, field=site.subject, key=key, is_shown=is_shown)
        case SiteKind.PERIOD, label:
            return nodes.PeriodNode(*common, label=label)
        case SiteKind.MEASURE, origin, target:
            return nodes.MeasureNode(*common, origin=origin, target=target)
        case SiteKind.SEARCH, starts, goals, within:
            return nodes.SearchNode(*common, starts=starts, goals=goals, within=within)
        case SiteKind.STEP, here, there, total:
            return nodes.StepNode(*common, here=here, there=there, total=total)
        case SiteKind.BARRIER, here, there:
            return nodes.BarrierNode(*common, here=here, there=there, stops=site.name == "stop")
    request, answer = details
    return _ANSWERS[kind](*common, request=request, answer=answer)


def _applied(line: Amendment | Trigger, *common: Any) -> nodes.AppliedNode:
    if isinstance(line, Amendment):
        return nodes.AmendmentNode(*common, passage=line)
    return nodes.TriggerNode(*common, passage=line)


# ---- Questions that need no tree


def state_after(start: State, events: Iterable[Event]) -> State:
    """Makes the changes that the events tell of again, on a copy of the state before them."""
    state = start.copy()
    for site, details, *value in events:
        if site is None:
            continue
        if site.kind is SiteKind.CHANGE:
            state.write(site.subject, details[0], value[0])
        elif site.kind is SiteKind.PERIOD:
            state.begin(site.name, details[0])
        elif site.kind is SiteKind.RESET:
            state.end()
        elif site.kind is SiteKind.REWRITE:
            for write in details:
                state.write(*write)
    return state


def happenings_in(events: Sequence[Event], *, resets: bool = False) -> list[Node]:
    """The changes, notes, new periods, cancels and victory, in order and without children."""
    found, kinds = [], _HAPPENINGS | {SiteKind.RESET} if resets else _HAPPENINGS
    for index, event in enumerate(events):
        if event[0] and event[0].kind in kinds:
            found.append(node := _node(*event))
            node.start, node.end = index, index + 1
    return found


def sections_in(events: Iterable[Event]) -> set[Section]:
    """Those that were cited, and those that were tested in vain."""
    return {site.section for site, *_ in events if site and site.section}


def outlives_its_call(events: Iterable[Event]) -> bool:
    """Whether the events close a node that they did not open."""
    depths = accumulate(-1 if site is None else len(rest) == 1 for site, *rest in events)
    return min(depths, default=0) < 0


# ---- The tree


def build_tree(events: Sequence[Event], start: int = 0) -> list[Node]:
    """Nodes that were still open when the events stopped are left unfinished."""
    return _build(events, start, {}, only_one=False)


def _build(
    events: Sequence[Event], start: int, rules: dict[int, nodes.CallNode], *, only_one: bool
) -> list[Node]:
    """`rules` holds the calls built so far, by their starts, for repeats to share."""
    roots: list[Node] = []
    open_nodes: list[Node] = []
    for index in range(start, len(events)):
        site, *rest = events[index]
        parent = open_nodes[-1] if open_nodes else None
        siblings = parent.children if parent else roots
        if site is None:
            if parent:
                parent.value, parent.end = rest[0], index + 1
                _tidy(open_nodes.pop())
                if only_one and not open_nodes:
                    break
        elif site.kind is SiteKind.REPEAT:
            if (at := rest[0][0]) not in rules:
                _build(events, at, rules, only_one=True)
            first = rules[at]
            assumed = first.assumed and not first.selected
            siblings.append(
                replace(first, start=index, end=index + 1, assumed=assumed, selected=None)
            )
        elif not _annotates(events[index], parent, siblings):
            siblings.append(node := _node(site, *rest))
            node.start, node.end = index, index + 1
            if len(rest) == 1:
                open_nodes.append(node)
            if isinstance(node, nodes.CallNode):
                rules[index] = node
    for node in reversed(open_nodes):
        node.end = len(events)
        _tidy(node)
    if not roots:
        return []
    _tidy(holder := Node("", roots[0].span, children=roots))
    return holder.children


def _annotates(event: Event, parent: Node | None, siblings: list[Node]) -> bool:
    """Folds an event that only says more about a node into that node."""
    site, last = event[0], siblings[-1] if siblings else None
    if site.kind is SiteKind.HELD:
        if isinstance(parent, _Test):
            parent.held = site.span
    elif site.kind is SiteKind.AUDIENCE:
        if isinstance(parent, nodes.ActionNode):
            parent.audience = event[2]
    elif site.kind is SiteKind.FIELD:
        _, (is_assumed,), value = event
        assert isinstance(last, nodes.CallNode)
        last.selected = nodes.FieldRead(site.name, value)
        last.assumed |= is_assumed
    elif site.kind is SiteKind.ASSUMPTION and isinstance(last, nodes.CellNode) and parent:
        last.assumed = parent.assumed = True
    else:
        return site.kind is SiteKind.REWRITE  # It only serves `state_after`.
    return True


def _tidy(parent: Node) -> None:
    """Joins the test of each amendment and trigger to its effect, as one node."""
    parts = [each for each in parent.children if isinstance(each, nodes.PassageNode)]
    if not parts:
        return
    arguments = parent.inputs if isinstance(parent, nodes.CallNode | nodes.TriggersNode) else ()
    for part in parts:
        part.arguments = arguments
    effects = {each.passage for each in parts if isinstance(each, nodes.AppliedNode)}
    tests = {each.passage: each for each in parts if isinstance(each, _Test)}
    if not tests and not effects:
        return
    children: list[Node] = []
    for child in parent.children:
        if not isinstance(child, _Test):
            children.append(child)
        elif child.passage not in effects:
            children.append(_verdict(child))
        if isinstance(child, nodes.AppliedNode):
            test = tests.get(child.passage)
            child.children[:0] = [_condition(test)] if test and test.children else []
    amended = any(isinstance(each, nodes.AmendmentNode) and each.gives_a_value for each in children)
    parent.children = []
    for child in sorted(children, key=lambda each: not isinstance(each, nodes.OwnValueNode)):
        if isinstance(child, nodes.OwnValueNode) and not amended:
            parent.assumed |= child.assumed
            parent.children += child.children
        else:
            parent.children.append(child)


def _verdict(test: _Test) -> Node:
    """Of a test that no effect followed."""
    common = test.name, test.span, test.section, test.value, test.children, test.start, test.end
    node: nodes.ConditionalNode
    if test.finished and test.value is not True:
        node = nodes.SkippedNode(*common, passage=test.passage, because=test.value)
        node.value = False
    else:
        node = _applied(test.passage, *common)
        owes_a_value = isinstance(node, nodes.AmendmentNode) and node.gives_a_value
        node.untried = owes_a_value or not test.finished
    node.arguments, node.held = test.arguments, test.held
    return node


def _condition(test: _Test) -> Node:
    assert test.passage.when
    span = test.held or test.passage.when.span
    common = "when", span, None, True, test.children, test.start, test.end
    return nodes.WhenNode(*common, passage=test.passage, arguments=test.arguments, held=test.held)
