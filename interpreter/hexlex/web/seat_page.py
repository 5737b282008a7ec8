"""What the page shows of a game. All of it is made from one seat, and changes nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hexlex.analysis.causes import Cause
from hexlex.analysis.goals import Goal
from hexlex.analysis.seats import Seat
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.values import Piece, Place, ending
from hexlex.core.wording import counted
from hexlex.game.log import Log
from hexlex.loading.position import Position
from hexlex.render.outline import Display
from hexlex.render.text.causes import fact_heading
from hexlex.render.words.results import cause_paragraphs
from hexlex.runtime.answer_checks import BadAnswerError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.plain import json_value
from hexlex.runtime.requests import Decision
from hexlex.runtime.trace import Event
from hexlex.runtime.trace.nodes import ResetNode
from hexlex.runtime.why_not.wording import sentences
from hexlex.style.overlays import Overlay
from hexlex.web.form import Form, Json
from hexlex.web.log import log_entry
from hexlex.web.odds import odds_json
from hexlex.web.problems import problems_json
from hexlex.web.prompt import PagePrompt
from hexlex.web.scenes import Scenes, Stage
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.standing import can_go_back, goal_json
from hexlex.web.traces import ROOM, TraceOrigin, Traces, assumptions_json, reason_json, reasons_json

_LOG_AT_ONCE = 100
_MOST_ARROWS = 20


class SeatPage:
    def __init__(self, seat: Seat, version: ServedRuleset, scenes: Scenes, traces: Traces) -> None:
        self.seat = seat
        self._version, self._scenes, self._traces = version, scenes, traces
        self._log = Log(seat, log_entry)

    def _stage(self) -> Stage:
        return self._scenes.stage(self.seat.stage_position, self._version.style)

    def _origin(self, position: Position, events: Sequence[Event] = ()) -> TraceOrigin:
        return TraceOrigin(self._version, position, position.state, events)

    def question(self) -> Json:
        """Raises if the rules fail as its options are worked out."""
        return PagePrompt(self.seat, self.seat.asked(), self._stage()).question()

    def view(self, question: Json | None) -> Json:
        seat, view, request = self.seat, self.seat.view(), self.seat.request
        position, act = seat.stage_position, seat.action_under_way()
        at_issue = [it for it in act.arguments if isinstance(it, Piece | Place)] if act else []
        return {
            "position": seat.name,
            "options": sorted(position.program.active_rules.options),
            "scene": self._scenes.draw(self._stage(), view, [self._latest_moves()], at_issue),
            "log": [each.told for each in self._log.entries(-_LOG_AT_ONCE)],
            "question": question,
            "player": json_value(request.player if isinstance(request, Decision) else None),
            "ending": ending(seat.victory[0]) if seat.victory else None,
            "fault": problems_json(seat.fault_diagnostics()),
            "can_undo": seat.undo_point() is not None,
            "can_go_back": can_go_back(seat),
            "goal": goal_json(Goal(position, self._version.style), view),
        }

    def _latest_moves(self) -> Overlay:
        """Those of one period, since a person last decided something."""
        moves = list[tuple[Place, Place]]()
        for number in range(len(self.seat.steps), 0, -1)[:_LOG_AT_ONCE]:
            entry = self._log[number]
            if moves and entry.begins_a_period:
                break
            moves += entry.moves
            if len(moves) > _MOST_ARROWS or self.seat.is_by_hand(number):
                break
        return Overlay(paths=tuple(moves[:_MOST_ARROWS]))

    def consider(self, form: Form) -> Json:
        """What an answer, or the start of an action, would come to."""
        seat, prompt = self.seat, self.seat.asked()
        try:
            if "act" not in form:
                return {"risky": seat.is_risky(prompt.read(*form.plain("answer")))}
            draft = prompt.read_draft(*form.plain("act")).filled()
            is_risky = not draft.parameter and seat.is_risky(draft.act)
            return PagePrompt(seat, prompt, self._stage()).draft(draft) | {"risky": is_risky}
        except Refusal as refusal:
            run = replace(self._origin(seat.position), obstacles=refusal.obstacles)
            trace = self._traces.tell(run, refusal.trace, words=[])
            guesses = assumptions_json(seat.position.assumptions(refusal.cited))
            reasons = reasons_json(refusal.sentences)
            return {"refusal": {"reasons": reasons, "trace": trace, "assumptions": guesses}}
        except BadAnswerError as failure:
            reason = reason_json(prompt.request.site.section, [failure.diagnostics[0].message])
            told = sentences(failure.obstacles)
            cited = sum({section.bit for each in told for section in each.sections})
            # Only the deciding sections are known here, so finding no guess proves nothing.
            named = assumptions_json(seat.position.assumptions(cited)) or None
            reasons = reasons_json(told) or [reason]
            return {"refusal": {"reasons": reasons, "trace": None, "assumptions": named}}

    def odds(self, form: Form) -> Json:
        seat = self.seat
        forecast = seat.forecast(seat.asked().read(*form.plain("answer")))
        if forecast is None:
            raise error("no-odds", "no roll or draw follows this answer", None, "just give it")
        whole, preview, trace = forecast.contest, forecast.preview, None
        if preview and (working := next((it for it in preview.calls[::-1] if it.children), None)):
            run = self._origin(seat.position, preview.events)
            trace = self._traces.tell(run, working, Display(depth=1))
        found, contest = odds_json(*forecast.odds), odds_json(*whole) if whole else None
        if forecast.samples:
            games = counted(forecast.samples, "game")
            estimate = f"An estimate, from {games} that you cannot tell from this one."
            (contest or found)["remarks"].append(estimate)
        assumptions = assumptions_json((whole or forecast.odds)[1].assumptions)
        return found | {"contest": contest, "assumptions": assumptions, "trace": trace}

    def log(self, form: Form) -> Json:
        before = form.number("before", len(self._log))
        entries = self._log.entries(max(before - _LOG_AT_ONCE, 0), before)
        return {"log": [each.told for each in entries]}

    def why(self, form: Form) -> Json:
        """Of one `line` of a step, of the step's own `part`, or else of its whole action."""
        seat, step = self.seat, form.number("step", len(self.seat.steps))
        if "line" in form:
            return self._cause(seat.cause_of_line(step, form.number("line")))
        return self._cause(
            seat.cause_of_step(step) if form.flag("part") else seat.whole_story(step)
        )

    def _cause(self, cause: Cause) -> Json:
        position = cause.stretch.position
        run = replace(self._origin(position, cause.stretch.events), obstacles=cause.obstacles)
        display = replace(ROOM, focus=cause.focus)
        return {
            "trace": self._traces.tell(run, cause.trace, display, cause_paragraphs(cause)),
            "assumptions": assumptions_json(position.assumptions(cause.cited)),
        }

    def ask(self, form: Form) -> Json:
        """For a `var`, the trace is that of the step that set it."""
        fact = self.seat.why_fact(question_of(form))
        explained = fact.working
        found = self._traces.outcome(self._version, explained.position, explained.main, asked=True)
        is_written = fact.cause and not isinstance(fact.cause.focus, ResetNode)
        return found | {
            "assumptions": assumptions_json(explained.assumptions),
            "problems": problems_json(map(_without_flags, explained.diagnostics)),
            "heading": fact_heading(fact),
            "cause": self._cause(fact.cause) if fact.cause and is_written else None,
        }


def looking_requests(
    page_for: Callable[[str, Form], SeatPage],
) -> dict[str, Callable[[Form], Json]]:
    """`page_for` takes a request's name and its form, and raises if it may not be made now."""

    def look(name: str, method: Callable[[SeatPage, Form], Json], form: Form) -> Json:
        return method(page_for(name, form), form)

    methods = SeatPage.consider, SeatPage.odds, SeatPage.log, SeatPage.why, SeatPage.ask
    named = {f"game/{each.__name__}": each for each in methods}
    return {name: partial(look, name, each) for name, each in named.items()}


def question_of(form: Form) -> str:
    return re.sub(r"^\s*why\s+(?=[\w@])", "", form.text("question"))


def _without_flags(found: Diagnostic) -> Diagnostic:
    """The command line's advice for a question that needs dice or choices is no use here."""
    if "--seed" not in found.suggestion:
        return found
    return replace(found, suggestion="run it under Author, which takes dice and choices")
