"""A game as it is played: a few lines for each step, and the trace of a stretch."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, takewhile

from rich.text import Text

from hexlex.analysis.explanation import assumed_citations
from hexlex.checker.model import UncertainValue
from hexlex.core.values import Thing, Value, as_text, brief, ending, show
from hexlex.core.wording import counted, joined
from hexlex.game.game import Step, Stretch
from hexlex.render.labels import label_of
from hexlex.render.outline import Display
from hexlex.render.text.boards import flowed
from hexlex.render.text.explanations import assumption_lines, wrapped
from hexlex.render.text.traces import trace_lines
from hexlex.runtime.requests import PASS, Decision, Offer, Roll
from hexlex.runtime.trace import Event, Node, build_tree, happenings_in, nodes

_MOST_LINES_OF_ASSUMPTIONS = 4
_LINES_FROM_A_NOTE_TO_ITS_CHANGE = 2
_MOST_CHANGES = 12
_MARGIN = " " * 7
_CUT = "More happened than can be told within the limit `trace_events`."


def step_text(step: Step) -> str:
    request, name = step.request, step.request.site.name
    if isinstance(request, Roll):
        faces = ", ".join(map(str, step.answer))
        total = f" = {sum(step.answer)}" if request.count > 1 and not request.pool else ""
        return f"roll {request.dice} for {name}: {faces}{total}"
    if not isinstance(request, Decision):
        return f"draw {name}: {brief(step.answer)}"
    if isinstance(request, Offer):
        return f"{request.player}{' passes' if step.answer is PASS else f': {step.answer}'}"
    forced = " (forced)" if request.forced else ""
    return f"{request.player}: {name} = {show(step.answer, 30)}{forced}"


def step_line(number: int, step: Step) -> Text:
    line = Text.assemble(
        (f"{number:>5}  ", "dim"), (step_text(step), "magenta" if step.is_chance else "")
    )
    # Such offers come in runs, where one pass looks like another.
    if isinstance(step.request, Offer) and step.answer is PASS and step.request.site.subject.once:
        declined = dict.fromkeys(each.action.name for each in step.request.acts)
        line.append(f" (no {joined(declined, 'or')})", "dim")
    return line


def told_lines(told: Stretch, width: int) -> list[Text]:
    """One step, and what it led to."""
    return [*(step_line(told.last, each) for each in told.steps), *happenings(told, width)]


def happenings(told: Stretch, width: int) -> Iterator[Text]:
    """What an answer led to: notes, new periods, and the changes that those do not tell."""
    yield from _happenings(told.events, width)
    if told.is_cut:
        yield from wrapped(_CUT, width, _MARGIN, style="dim")


def _happenings(events: Sequence[Event], width: int) -> Iterator[Text]:
    told = happenings_in(events)
    texts = (each for each in told if isinstance(each, nodes.NoteNode | nodes.PeriodNode))
    said: dict[Node, str] = {each: _spelled(_wording(each)) for each in texts}
    if not told or not isinstance(told[0], nodes.NoteNode):
        yield from wrapped(_table_read(events), width, _MARGIN, style="italic")
    for are_changes, run in groupby(told, lambda each: isinstance(each, nodes.ChangeNode)):
        if are_changes:
            changes = [_change(each) for each in _net(run) if _is_news(each, said)]
            if changes[_MOST_CHANGES:]:
                changes[_MOST_CHANGES:] = [f"and {len(changes) - _MOST_CHANGES:,} more"]
            yield from flowed((Text(each, "green") for each in changes), width, _MARGIN, "; ")
            continue
        for node in run:
            if isinstance(node, nodes.NoteNode):
                yield from wrapped(_wording(node), width, _MARGIN, style="italic")
            elif isinstance(node, nodes.PeriodNode):
                yield Text(f"── {_wording(node)}", "bold")
            else:
                yield Text(f"The game is over: {ending(node.value)}.", "bold")


def _table_read(events: Sequence[Event]) -> str:
    """Where the rules do not word a roll's result: the table that it was looked up in."""
    if not any(isinstance(each, nodes.RollNode) for each in build_tree(events[:1])):
        return ""
    roll, *later = build_tree(events)
    if isinstance(roll.value, tuple):  # Each die of a pool has a look-up of its own.
        return ""
    roots = list(takewhile(lambda each: not isinstance(each, nodes.PeriodNode), later))
    by_the_face = (each for root in roots for each in root.walk() if roll.value in each.inputs)
    for node in chain(by_the_face, roots):  # Failing that, the roll has been modified.
        if isinstance(node, nodes.TableNode) and node.finished:
            return label_of(node)[0]
    return ""


def _wording(node: Node) -> str:
    return as_text(node.label if isinstance(node, nodes.PeriodNode) else node.value)


def _spelled(value: Value) -> str:
    """Spaced so that one text is in another only as whole words: `hard_rain` in "Hard Rain."."""
    words = re.findall(r"[^\W_]+", as_text(value).casefold())
    return f" {' '.join(words)} "


def _net(changes: Iterable[Node]) -> list[nodes.ChangeNode]:
    """One change for each value, from what it was first to what it is last."""
    net: dict[object, nodes.ChangeNode] = {}
    for change in changes:
        assert isinstance(change, nodes.ChangeNode)
        first = net.setdefault((change.field, change.key), change)
        first.value = change.value
    return [each for each in net.values() if each.old != each.value]


def _is_news(change: nodes.ChangeNode, said: dict[Node, str]) -> bool:
    """Not a mark that only lasts a period, nor what a note or a heading has told."""
    field, owner, value = change.field, change.key, change.value
    if field.period or (owner is None and value is None):
        return False
    owners = owner if isinstance(owner, tuple) else () if owner is None else (owner,)
    if isinstance(value, bool):
        words: list[Value] = [field.name]
    else:
        words = [value] if isinstance(value, Thing | str) else [field.name, value]
    return not any(
        all(_spelled(word) in text for word in words) or (owners and _is_beside(wording, change))
        for wording, text in said.items()
        if all(_spelled(each) in text for each in owners)
    )


def _is_beside(note: Node, change: Node) -> bool:
    """In the rules' text, and so likely to say the same in other words."""
    a, b = note.span, change.span
    return a.source is b.source and abs(a.line - b.line) <= _LINES_FROM_A_NOTE_TO_ITS_CHANGE


def _change(node: nodes.ChangeNode) -> str:
    owner, old, field = node.key, node.old, node.field
    if isinstance(owner, Thing) and isinstance(node.value, bool):
        return f"{owner} {'' if node.value else 'no longer '}{field.name}"
    if field.locates and node.value is None:
        return f"{owner} leaves the map"
    if field.locates:
        return f"{owner} {old} → {node.value}" if old else f"{owner} enters at {node.value}"
    return label_of(node)[0]


def stretch_trace(stretch: Stretch) -> Node:
    roots = build_tree(stretch.events)
    if len(roots) == 1 and isinstance(roots[0], nodes.ActionNode):
        return roots[0]
    first, last = stretch.first, stretch.last
    title = f"Step {last}" if first == last else f"Steps {first} to {last}"
    if not last:
        title = "The start of the game"
    return nodes.PeriodNode(title, stretch.call.action.span, None, None, roots, label=title)


def why_lines(stretch: Stretch, number: int, view: Display) -> list[Text]:
    """The story of the step `number`."""
    assumptions = stretch.position.assumptions(stretch.cited)
    footer = assumption_lines(assumptions, view)
    if len(footer) > _MOST_LINES_OF_ASSUMPTIONS:  # They would push the trace off the screen.
        homes = [f"[{each}]" for each in assumed_citations(assumptions)]
        if any(isinstance(each, UncertainValue) and not each.section for each in assumptions):
            homes.append("the position's data")
        text = f"Rests on {counted(len(assumptions), 'assumption')}, in {joined(homes, most=None)}."
        footer = wrapped(text, view.width, "", "  ", "yellow")
    return _trace_that_shows(stretch, number, view) + footer


def _trace_that_shows(stretch: Stretch, number: int, view: Display) -> list[Text]:
    """Goes down into the calls round a roll or a draw until the screen has room for its working."""
    trace = stretch_trace(stretch)
    lines = trace_lines(trace, view)
    so_far = stretch.steps[: number - max(stretch.first, 1) + 1]
    if not so_far or not so_far[-1].is_chance or view.depth is not None:
        return lines
    rank = sum(each.is_chance for each in so_far[:-1])
    # A pool of no dice is in the trace, but is no step.
    rolls = [
        each
        for each in trace.walk()
        if isinstance(each, nodes.RollNode | nodes.DrawNode) and each.answer != ()
    ]
    if rank >= len(rolls):
        return lines
    roll = rolls[rank]
    calls = (each for each in trace.find(nodes.CallNode) if roll in each.walk())
    for call in calls:
        if any(label_of(roll)[0] in line.plain for line in lines):
            break
        if call is not trace:
            lines = [Text(f"Within {label_of(trace)[0]}:", "dim"), *trace_lines(call, view)]
    return lines
