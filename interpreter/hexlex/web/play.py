"""The page's requests about the game. There is one game, whichever tab looks at it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hexlex.analysis.causes import Cause, cause_of_line, cause_of_step, whole_story, why_fact
from hexlex.analysis.examples.excerpt import worked_example
from hexlex.analysis.preview.next_roll import preview_of
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Piece, Place, ending
from hexlex.game.players import Chance, Seats, new_seed
from hexlex.game.prompts import Prompt
from hexlex.game.records.recorder import Recorder
from hexlex.game.records.replay import Difference
from hexlex.game.session import DiffersError, Session
from hexlex.loading.position import Position
from hexlex.render.outline import Display
from hexlex.render.text.causes import fact_heading
from hexlex.runtime.answer_checks import BadAnswerError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.plain import json_value
from hexlex.runtime.trace import Event
from hexlex.runtime.trace.nodes import ResetNode
from hexlex.runtime.why_not.wording import sentences
from hexlex.style.overlays import Overlay
from hexlex.web import records
from hexlex.web.form import Form, Json
from hexlex.web.handles import fresh_number
from hexlex.web.odds import odds_json
from hexlex.web.problems import problems_json
from hexlex.web.prompt import PagePrompt
from hexlex.web.scenes import Scenes, Stage
from hexlex.web.served_game import ServedGame
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.standing import audit_lines_json, can_go_back, goal_json
from hexlex.web.traces import ROOM, TraceOrigin, Traces, assumptions_json, reason_json, reasons_json

_LOG_AT_ONCE = 100
_MOST_ARROWS = 20


class StaleError(HexlexError):
    """The request was made of a game that has moved since."""


class Play:
    """`revision` changes whenever the game does, and each request must name the present one."""

    def __init__(
        self, version: ServedRuleset, folder: Path, scenes: Scenes, traces: Traces
    ) -> None:
        self.revision = fresh_number()
        self._version = version
        self._folder = folder
        self._scenes = scenes
        self._traces = traces
        self._served: ServedGame | None = None
        self._unplayable: HexlexError | None = None
        self._is_behind = True

    def adopt(self, version: ServedRuleset) -> None:
        """A long game takes seconds to play again, so that waits until someone looks at it."""
        self._version, self._is_behind = version, True
        self.revision += 1

    def _catch_up(self) -> None:
        """Carries the game over to new rules, unless they tell it differently."""
        if not self._is_behind:
            return
        version, old, self._is_behind = self._version, self._served, False
        if old and _recorder(old).path:
            try:
                self._seat(records.resume(version, _recorder(old).begin(), old.session, cut=False))
            except DiffersError as differs:
                old.held_back = differs.difference
            except HexlexError as failure:
                old.held_back = failure
            return
        files = version.ruleset.files
        is_known = old and old.session.name in (*files.scenarios, *files.examples)
        name = old.session.name if old and is_known else version.usual_start
        options = old.chosen_options if old else frozenset()
        seats = old.session.seats if old else Seats(Chance(new_seed()), own_dice=False)
        try:
            self._begin(name, version.still_valid(options), seats)
        except HexlexError as failure:
            self._served, self._unplayable = None, failure

    def close(self) -> None:
        if self._served:
            self._served.session.close()

    def _seat(self, served: ServedGame) -> None:
        self.close()
        self._served = served

    def _begin(self, name: str, options: frozenset[str], seats: Seats) -> None:
        position = self._version.position(name, options)
        served = ServedGame(
            self._version, Session.start(position, name, seats, folder=self._folder)
        )
        served.run_on(decisions=0)
        self._seat(served)

    def _require_current(self, form: Form) -> None:
        if form.number("revision") != self.revision:
            message = "the game has moved on, in another tab or by a change to the rules"
            raise StaleError(Diagnostic("stale", message, None, "nothing was done: look again"))
        self._catch_up()

    def _current(self, form: Form) -> ServedGame:
        self._require_current(form)
        if self._served is None:
            assert self._unplayable
            raise self._unplayable
        return self._served

    @contextmanager
    def _changing(self, form: Form) -> Iterator[ServedGame]:
        """A request that fails may have got part of the way."""
        served = self._current(form)
        session = served.session
        before = session.steps[-1:], session.fault  # A take-back can leave as many steps.
        try:
            yield served
        finally:
            self.revision += before != (session.steps[-1:], session.fault)

    def _stage(self, served: ServedGame) -> Stage:
        return self._scenes.stage(served.session.start_position, served.version.style)

    # ---- Changing the game

    def start(self, form: Form) -> Json:
        self._require_current(form)
        ruleset, seed = self._version.ruleset, form.number("seed") if "seed" in form else None
        random, own_dice = form.texts("random"), form.flag("own_dice")
        seats = Seats.taken(ruleset.rulebook, random, seed, own_dice=own_dice)
        options = ruleset.settings((each, None) for each in form.texts("options"))
        self._begin(form.text("position"), options, seats)
        self.revision += 1
        return self.view(form)

    def load(self, form: Form) -> Json:
        """A record that the user sent, one in the working folder, or else this game's own."""
        self._require_current(form)
        version, old, cut = self._version, self._served, form.flag("cut")
        retell = form.flag("retell")
        if "file" in form:
            name, data = form.text("name"), form.file("file")
            served = records.receive(version, self._folder, name, data, cut=cut, retell=retell)
        else:
            known = records.saved_games(version, self._folder)
            path = form.one_of("record", known) if "record" in form else self._record(form)
            holder = old.session if old and _recorder(old).holds(path) else None
            served = records.resume(version, path, holder, cut=cut, retell=retell)
        self._seat(served)
        self.revision += 1
        news = {"warnings": problems_json(served.warnings), "dice": audit_lines_json(served.audit)}
        return self.view(form) | news

    def _record(self, form: Form) -> Path:
        return _recorder(self._current(form)).begin()

    def answer(self, form: Form) -> Json:
        """With `by_chance`, a person who rolls their own dice leaves this one to the seed."""
        with self._changing(form) as served:
            session, prompt = served.session, _asked(served)
            if form.flag("by_chance") and prompt.is_chance:
                session.answer(session.seats.chance.answer(prompt))
            else:
                session.answer(prompt.read(*form.plain("answer")))
            served.run_on(decisions=0)
        return self.view(form)

    def advance(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.run_on(decisions=1)
        return self.view(form)

    def undo(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.redo.remember()
            served.session.undo("open a line of the log, and rewind to it")
        return self.view(form)

    def rewind(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.redo.remember()
            served.session.rewind(form.number("step", len(served.session.steps)))
        return self.view(form)

    def redo(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.redo.play()
        return self.view(form)

    # ---- Looking at it

    def view(self, form: Form) -> Json:
        self._catch_up()
        served = self._served
        if served is None:
            assert self._unplayable
            problems = problems_json(self._unplayable.diagnostics)
            return {"revision": self.revision, "unplayable": problems}
        session, stage, question = served.session, self._stage(served), None
        try:
            if session.needs_a_person:
                question = PagePrompt(session, _asked(served), stage).question()
        except HexlexError as failure:
            self.revision += 1
            session.stop(failure)
        prompt, seats, record = session.prompt, session.seats, _recorder(served).path
        act = session.action_under_way()
        at_issue = (
            [each for each in act.arguments if isinstance(each, Piece | Place)] if act else []
        )
        moves = _latest_moves(served)
        return {
            "revision": self.revision,
            "position": session.name,
            "options": sorted(session.start_position.program.active_rules.options),
            "chosen_options": sorted(served.chosen_options),
            "seats": {
                "seed": seats.chance.seed,
                "random": sorted(seats.random),
                "own_dice": seats.own_dice,
            },
            "record": record.name if record else None,
            "scene": self._scenes.draw(stage, session.current_view(), [moves], at_issue),
            "log": [each.told for each in served.log.entries(-_LOG_AT_ONCE)],
            "question": question,
            "waiting": bool(prompt and not question),
            "player": json_value(prompt.player if prompt else None),
            "ending": ending(session.victory[0]) if session.victory else None,
            "fault": problems_json(session.fault_diagnostics()),
            "can_undo": session.undo_point() is not None,
            "can_go_back": can_go_back(session),
            "can_redo": len(served.redo.steps()),
            "goal": goal_json(served, session.current_view()),
            "held_back": _held_back(served.held_back),
            "warnings": problems_json(session.take_warnings()),
        }

    def consider(self, form: Form) -> Json:
        """What an answer, or the start of an action, would come to. Changes nothing."""
        served = self._current(form)
        session, prompt = served.session, _asked(served)
        try:
            if "act" not in form:
                return {"risky": bool(preview_of(session, prompt.read(*form.plain("answer"))))}
            draft = prompt.read_draft(*form.plain("act")).filled()
            is_risky = not draft.parameter and bool(preview_of(session, draft.act))
            return PagePrompt(session, prompt, self._stage(served)).draft(draft) | {
                "risky": is_risky
            }
        except Refusal as refusal:
            run = replace(_origin(served, session.position), obstacles=refusal.obstacles)
            trace = self._traces.tell(run, refusal.trace, words=[])
            guesses = assumptions_json(session.position.assumptions(refusal.cited))
            reasons = reasons_json(refusal.sentences)
            return {"refusal": {"reasons": reasons, "trace": trace, "assumptions": guesses}}
        except BadAnswerError as failure:
            reason = reason_json(prompt.request.site.section, [failure.diagnostics[0].message])
            told = sentences(failure.obstacles)
            cited = sum({section.bit for each in told for section in each.sections})
            # Only the deciding sections are known here, so finding no guess proves nothing.
            named = assumptions_json(session.position.assumptions(cited)) or None
            reasons = reasons_json(told) or [reason]
            return {"refusal": {"reasons": reasons, "trace": None, "assumptions": named}}

    def odds(self, form: Form) -> Json:
        served = self._current(form)
        preview = preview_of(served.session, _asked(served).read(*form.plain("answer")))
        if preview is None:
            raise error("no-odds", "no roll or draw follows this answer", None, "just give it")
        (subject, odds), whole = preview.odds(), preview.contest_odds()
        run = _origin(served, served.session.position, preview.events)
        working = next((each for each in reversed(preview.calls) if each.children), None)
        return odds_json(subject, odds) | {
            "contest": odds_json(*whole) if whole else None,
            "assumptions": assumptions_json((whole[1] if whole else odds).assumptions),
            "trace": self._traces.tell(run, working, Display(depth=1)) if working else None,
        }

    def log(self, form: Form) -> Json:
        log = self._current(form).log
        before = form.number("before", len(log))
        return {"log": [each.told for each in log.entries(max(before - _LOG_AT_ONCE, 0), before)]}

    def why(self, form: Form) -> Json:
        """Of one `line` of a step, of the step's own `part`, or else of its whole action."""
        served = self._current(form)
        session = served.session
        step = form.number("step", len(session.steps))
        if "line" in form:
            return self._cause(served, cause_of_line(session, step, form.number("line")))
        find = cause_of_step if form.flag("part") else whole_story
        return self._cause(served, find(session, step))

    def _cause(self, served: ServedGame, cause: Cause) -> Json:
        position = cause.stretch.position
        run = _origin(served, position, cause.stretch.events)
        return {
            "trace": self._traces.tell(run, cause.trace, replace(ROOM, focus=cause.focus)),
            "assumptions": assumptions_json(position.assumptions(cause.cited)),
        }

    def ask(self, form: Form) -> Json:
        """For a `var`, the trace is that of the step that set it."""
        served, text = self._current(form), form.text("question")
        fact = why_fact(served.session, re.sub(r"^\s*why\s+(?=[\w@])", "", text))
        explained = fact.working
        found = self._traces.outcome(
            served.version, explained.position, explained.main, asked=True
        ) | {
            "assumptions": assumptions_json(explained.assumptions),
            "problems": problems_json(map(_without_flags, explained.diagnostics)),
            "heading": fact_heading(fact),
        }
        is_written = fact.cause and not isinstance(fact.cause.focus, ResetNode)
        return found | {
            "cause": self._cause(served, fact.cause) if fact.cause and is_written else None
        }

    def saved_games(self, form: Form) -> Json:
        return {"records": list(records.saved_games(self._version, self._folder))}

    def record(self, form: Form) -> Json:
        path = self._record(form)
        try:
            return {"name": path.name, "text": path.read_text("utf-8", "replace")}
        except OSError as failure:
            message = f"cannot read `{path}`: {failure.strerror}"
            raise error("unreadable", message, None, "put the record back") from None

    def excerpt(self, form: Form) -> Json:
        session = self._current(form).session
        step = form.number("step", len(session.steps))
        try:
            text = worked_example(session, *session.episode(step))
        except HexlexError as failure:
            if failure.diagnostics[0].code != "no-example":
                raise
            message = "this step is not part of a whole action or procedure"
            raise error("no-example", message, None, "play on, or choose another") from None
        return {"name": f"step-{step}.yaml", "text": text}


def _origin(served: ServedGame, position: Position, events: Sequence[Event] = ()) -> TraceOrigin:
    return TraceOrigin(served.version, position, position.state, events)


def _recorder(served: ServedGame) -> Recorder:
    """Every game in the workbench has one."""
    assert served.session.recorder
    return served.session.recorder


def _without_flags(found: Diagnostic) -> Diagnostic:
    """The command line's advice for a question that needs dice or choices is no use here."""
    if "--seed" not in found.suggestion:
        return found
    return replace(found, suggestion="run it under Author, which takes dice and choices")


def _asked(served: ServedGame) -> Prompt:
    prompt = served.session.prompt
    if not (prompt and served.session.needs_a_person):
        raise error("not-asked", "the game is not waiting for a person", None, "reload the page")
    return prompt


def _latest_moves(served: ServedGame) -> Overlay:
    """Those of one period, since a person last decided something."""
    session, moves = served.session, list[tuple[Place, Place]]()
    for number in range(len(session.steps), 0, -1)[:_LOG_AT_ONCE]:
        step, entry = session.steps[number - 1], served.log[number]
        if moves and entry.begins_a_period:
            break
        moves += entry.moves
        if len(moves) > _MOST_ARROWS or (step.is_free and session.is_by_hand(step)):
            break
    return Overlay(paths=tuple(moves[:_MOST_ARROWS]))


def _held_back(cause: Difference | HexlexError | None) -> Json | None:
    if isinstance(cause, Difference):
        problems = problems_json([cause.diagnostic])
        return {"problems": problems, "step": cause.step, "legal_steps": cause.legal_steps}
    return {"problems": problems_json(cause.diagnostics), "step": 0} if cause else None
