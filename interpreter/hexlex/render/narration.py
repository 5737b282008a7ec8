"""A game as it is played: a few lines for each step, and the trace of a stretch."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from hexlex.core.values import Thing, brief, show
from hexlex.game.game import Game, Step, Stretch
from hexlex.render.explanations import assumption_lines, wrapped
from hexlex.render.labels import ending, label_of
from hexlex.render.outline import View
from hexlex.render.traces import trace_lines
from hexlex.runtime.requests import PASS, Decision, Offer, Roll
from hexlex.runtime.trace import Event, Node, Site, build_tree

_MOST_CHANGES = 12
_MARGIN = " " * 7


def step_text(step: Step) -> str:
    request, name = step.request, step.request.site.name
    if isinstance(request, Roll):
        faces = ", ".join(map(str, step.answer))
        total = f" = {sum(step.answer)}" if request.count > 1 and not request.pool else ""
        return f"roll {request.dice} for {name}: {faces}{total}"
    if not isinstance(request, Decision):
        return f"draw {name}: {brief(step.answer)}"
    if isinstance(request, Offer):
        return (
            f"{request.player} passes"
            if step.answer is PASS
            else f"{request.player}: {step.answer}"
        )
    return f"{request.player}: {name} = {show(step.answer, 30)}" + (
        " (forced)" if request.forced else ""
    )


def step_line(number: int, step: Step) -> Text:
    return Text.assemble(
        (f"{number:>5}  ", "dim"), (step_text(step), "magenta" if step.is_chance else "")
    )


def happenings(game: Game, width: int) -> Iterator[Text]:
    """What the last answer led to. Marks that only last a period are left out."""
    changes: list[str] = []

    def told_changes() -> list[Text]:
        more = [f"and {len(changes) - _MOST_CHANGES} more"] if len(changes) > _MOST_CHANGES else []
        lines = wrapped("; ".join(changes[:_MOST_CHANGES] + more), width, _MARGIN, style="green")
        changes.clear()
        return lines

    for site, *details in game.machine.context.events or ():
        kind = site.kind if site else ""
        if kind == "change" and not site.subject.period and details[0][1] != details[1]:
            changes.append(_change(Node(site, *details)))
        elif kind in ("note", "period", "victory"):
            yield from told_changes()
            if kind == "note":
                yield from wrapped(details[1], width, _MARGIN, style="italic")
            elif kind == "period":
                yield Text(f"── {details[0][0]}", "bold")
            else:
                yield Text(f"The game is over: {ending(details[1])}.", "bold")
    yield from told_changes()


def _change(node: Node) -> str:
    owner, name = node.arguments[0], node.site.name
    if isinstance(owner, Thing) and isinstance(node.value, bool):
        return f"{owner} {'' if node.value else 'no longer '}{name}"
    if node.site.subject.locates:
        old = node.arguments[1]
        return (
            f"{owner} leaves the map"
            if node.value is None
            else f"{owner} {old or 'enters'} → {node.value}"
        )
    return label_of(node)[0]


def stretch_trace(game: Game, stretch: Stretch, last: int) -> Node:
    """An action's trace without the sequence of play that follows it; otherwise all that ran."""
    events: list[Event] = stretch.events
    roots = build_tree(events)
    if (
        len(roots) > 1
        and roots[0].kind == "offer"
        and roots[1].kind == "action"
        and not stretch.failure
    ):
        return roots[1]
    title = (
        "The start of the game"
        if not last
        else f"Step {last}"
        if stretch.first == last
        else f"Steps {stretch.first} to {last}"
    )
    return Node(
        Site("period", title, game.position.ruleset.rulebook.routines["play"].span),
        (title,),
        None,
        roots,
    )


def why_lines(game: Game, number: int, view: View) -> list[Text]:
    first, last = game.episode(number)
    stretch = game.retrace(first, last)
    lines = trace_lines(stretch_trace(game, stretch, last), view)
    return lines + assumption_lines(game.position.assumptions(stretch.cited), view)
