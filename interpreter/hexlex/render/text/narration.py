"""A game as it is played: a few lines for each step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, takewhile
from typing import Any, Literal

from rich.text import Text

from hexlex.core.values import brief, show
from hexlex.game.game import Step, Stretch
from hexlex.naming.english import capitalised, spaced
from hexlex.render.text.boards import flowed
from hexlex.render.text.explanations import wrapped
from hexlex.render.words.happenings import (
    Notes,
    answer_text,
    change_text,
    declined,
    ending_sentence,
    sight_texts,
    wording_of,
)
from hexlex.render.words.paragraphs import paragraphs
from hexlex.render.words.values import call_sentences
from hexlex.runtime.requests import PASS, Decision, Offer, Roll
from hexlex.runtime.secrets import SECRET
from hexlex.runtime.trace import Event, Node, build_tree, happenings_in, nodes

_MOST_CHANGES = 12
_MARGIN = " " * 7
_CUT = "More happened than can be told within the limit `trace_events`."


def step_text(step: Step) -> str:
    return capitalised(answer_text(step.request, step.answer))


def step_code(step: Step) -> str:
    """With the names of the rules, for programs that read a listing."""
    request, name = step.request, step.request.site.name
    if step.answer is SECRET:
        return (
            f"{request.player}: ?" if isinstance(request, Decision) else f"{request.site.kind}: ?"
        )
    if isinstance(request, Roll):
        faces = ", ".join(map(str, step.answer))
        total = (
            f" = {request.outcome(step.answer)}" if request.count > 1 and not request.pool else ""
        )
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
    if step.answer is PASS:
        line.append(declined(step.request), "dim")
    return line


def told_lines(told: Stretch, width: int) -> list[Text]:
    """One step, and what it led to."""
    return [*(step_line(told.last, each) for each in told.steps), *happenings(told, width)]


@dataclass(frozen=True)
class LogLine:
    """One thing that a step led to. `happening` numbers it for `cause_of_line`."""

    kind: Literal["note", "change", "heading", "remark"]
    text: str
    happening: int | None = None


def happenings(told: Stretch, width: int) -> Iterator[Text]:
    """A step's `log_lines`, for a terminal."""
    for kind, run in groupby(log_lines(told), lambda each: each.kind):
        if kind == "change":
            yield from flowed((Text(each.text, "green") for each in run), width, _MARGIN, "; ")
        elif kind == "heading":
            yield from (Text("── " * (each.happening is None) + each.text, "bold") for each in run)
        else:
            style = "italic" if kind == "note" else "dim"
            for each in run:
                yield from wrapped(each.text, width, _MARGIN, style=style)


def log_lines(stretch: Stretch) -> Iterator[LogLine]:
    """What an answer led to: notes, cancels, new periods, and the changes that they leave out."""
    told = happenings_in(stretch.events)
    numbers = {each: number for number, each in enumerate(told)}
    notes = Notes(told)
    is_worded = told and isinstance(told[0], nodes.NoteNode)
    if not is_worded and (table := _table_read(stretch.events)):
        yield LogLine("note", table)
    for are_changes, run in groupby(told, lambda each: isinstance(each, nodes.ChangeNode)):
        if are_changes:
            untold = (each for each in _net(run) if notes.leave_untold(each))
            news = [(text, numbers[each]) for each in untold if (text := change_text(each))]
            for text, number in news[:_MOST_CHANGES]:
                yield LogLine("change", capitalised(text).rstrip("."), number)
            if more := len(news[_MOST_CHANGES:]):
                yield LogLine("change", f"and {more:,} more")
            continue
        others = list(run)
        sights = dict(sight_texts([each for each in others if isinstance(each, nodes.SightNode)]))
        for node in others:
            if isinstance(node, nodes.SightNode):
                if node in sights:
                    yield LogLine("change", capitalised(sights[node]), numbers[node])
            elif isinstance(node, nodes.NoteNode):
                yield LogLine("note", wording_of(node), numbers[node])
            elif isinstance(node, nodes.CancelNode):
                cause = f" by {node.section.label}" if node.section else ""
                text = f"“{capitalised(spaced(node.name))}” is cancelled{cause}."
                yield LogLine("note", text, numbers[node])
            elif isinstance(node, nodes.PeriodNode):
                yield LogLine("heading", wording_of(node))
            else:
                yield LogLine("heading", ending_sentence(node.value), numbers[node])
    if stretch.is_cut:
        yield LogLine("remark", _CUT)


def entry_json(told: Stretch) -> dict[str, Any]:
    """One step of the log, or the game's start."""
    step = told.steps[0] if told.steps else None
    return {
        "step": told.last,
        "text": step_text(step) if step else "The game begins",
        "kind": "chance" if step and step.is_chance else "decision",
        "lines": [
            {"kind": each.kind, "text": each.text, "line": each.happening}
            for each in log_lines(told)
        ],
    }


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
            return " ".join(
                paragraphs([replace(each, section=None) for each in call_sentences(node)])
            )
    return ""


def _net(changes: Iterable[Node]) -> list[nodes.ChangeNode]:
    """One change for each value, from what it was first to what it is last."""
    net: dict[object, nodes.ChangeNode] = {}
    for change in changes:
        assert isinstance(change, nodes.ChangeNode)
        change.old = net.get((change.field, change.key), change).old
        net[change.field, change.key] = change
    return [each for each in net.values() if each.old != each.value]
