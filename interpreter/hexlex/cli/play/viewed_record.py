"""A record, as one viewer knows its game."""

from __future__ import annotations

import sys
from typing import Any

from hexlex.analysis.seats import Seat
from hexlex.cli.options import AT_FAULT
from hexlex.cli.terminal import show, show_json
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.values import ending, winner_keys
from hexlex.core.wording import counted
from hexlex.game.records.replay import Replay
from hexlex.render.outline import Display
from hexlex.render.text.causes import why_lines
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.narration import step_code, told_lines
from hexlex.render.text.traces import trace_json
from hexlex.runtime.requests import Decision


def report_to(
    seat: Seat,
    done: Replay,
    display: Display,
    *,
    listing: bool = False,
    step: int | None = None,
    as_json: bool = False,
) -> int:
    """Gives the exit status."""
    problems, steps = _problems(seat, done), seat.steps
    story = None if step is None else seat.whole_story(step)
    if as_json:
        found: dict[str, Any] = {"verified": done.is_verified, "steps": len(steps)}
        found |= {**winner_keys(seat.victory), "diagnostics": diagnostics_json(problems)}
        found |= {"log": [*map(step_code, steps)]} if listing else {}
        show_json(found | ({"trace": trace_json(story.trace, display)} if story else {}))
    else:
        for number in range(len(steps) + 1) if listing else ():
            show(told_lines(seat.events_of(number), display.width))
        if story:
            show(why_lines(story, display))
        elif not problems:
            verdict = f"{counted(len(steps), 'step')} replayed with no difference."
            show(wrapped(f"{verdict} {_standing(seat)}", display.width, style="bold"))
        show(diagnostics_lines(problems), sys.stderr)
    return AT_FAULT if problems else 0


def _problems(seat: Seat, done: Replay) -> list[Diagnostic]:
    """How a record differs is told from the whole game, so only the referee hears it."""
    advice = "`hexlex replay` with no other flag says why, and shows secrets"
    if done.difference:
        message = "the present rules tell this game differently"
        return [Diagnostic(done.difference.diagnostic.code, message, None, advice)]
    if done.unchecked:
        return [Diagnostic("replay-differs", "the result cannot be checked", None, advice)]
    return seat.fault_diagnostics()


def _standing(seat: Seat) -> str:
    if isinstance(request := seat.request, Decision):
        return f"It is for {request.player} to decide."
    if request or seat.is_waiting:
        return "The game goes on."
    return f"The game is over: {ending(seat.victory[0]) if seat.victory else 'no victory'}."
