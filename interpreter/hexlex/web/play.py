"""The page's requests about the game. There is one game, whichever tab looks at it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hexlex.analysis.examples.excerpt import worked_example
from hexlex.analysis.hints import hint_for
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.game.answers import plain_answer
from hexlex.game.game import Step
from hexlex.game.players import Chance, Seats, new_seed
from hexlex.game.prompts import Prompt
from hexlex.game.records.recorder import Recorder
from hexlex.game.records.replay import Difference
from hexlex.game.session import DiffersError, Session
from hexlex.opponent.levels import DEFAULT_LEVEL
from hexlex.opponent.seating import computer_levels
from hexlex.render.text.narration import step_text
from hexlex.render.words.hints import hint_reason
from hexlex.runtime.plain import json_value
from hexlex.web import records
from hexlex.web.form import Form, Json
from hexlex.web.handles import fresh_number
from hexlex.web.problems import problems_json
from hexlex.web.scenes import Scenes
from hexlex.web.seat_page import SeatPage, looking_requests
from hexlex.web.served_game import ServedGame
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.standing import audit_lines_json
from hexlex.web.traces import Traces

_AS_REFEREE = "tick the referee's view under New game, and then load this game"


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
        self._shown: SeatPage | None = None
        self._unplayable: HexlexError | None = None
        self._is_behind = True
        self._as_referee = False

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
                path, shown = _recorder(old).begin(), self._as_referee
                self._seat(records.resume(version, path, old.session, as_referee=shown, cut=False))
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
            self._version,
            Session.start(position, name, seats, folder=self._folder),
            as_referee=self._as_referee,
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

    # ---- Changing the game

    def start(self, form: Form) -> Json:
        self._require_current(form)
        ruleset, seed = self._version.ruleset, form.number("seed") if "seed" in form else None
        random, own_dice = form.texts("random"), form.flag("own_dice")
        seats = Seats.taken(ruleset.rulebook, random, seed, own_dice=own_dice)
        options = ruleset.settings((each, None) for each in form.texts("options"))
        level = form.number("level") if "level" in form else DEFAULT_LEVEL
        levels = computer_levels(ruleset, form.texts("computer"), level)
        self._as_referee = form.flag("referee")
        self._begin(form.text("position"), options, replace(seats, computer=levels))
        self.revision += 1
        return self.view(form)

    def load(self, form: Form) -> Json:
        """A record that the user sent, one in the working folder, or else this game's own."""
        self._require_current(form)
        version, old, cut = self._version, self._served, form.flag("cut")
        how = {"as_referee": self._as_referee, "cut": cut, "retell": form.flag("retell")}
        if "file" in form:
            name, data = form.text("name"), form.file("file")
            served = records.receive(version, self._folder, name, data, **how)
        else:
            known = records.saved_games(version, self._folder)
            path = form.one_of("record", known) if "record" in form else self._record(form)
            holder = old.session if old and _recorder(old).holds(path) else None
            served = records.resume(version, path, holder, **how)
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
                served.seat.answer(session.seats.chance.answer(prompt))
            else:
                served.seat.answer(prompt.read(*form.plain("answer")))
            served.run_on(decisions=0)
        return self.view(form)

    def advance(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.run_on(decisions=1)
        return self.view(form)

    def leave(self, form: Form) -> Json:
        """Covers the screen, for the next player to `take`."""
        self._current(form).hot_seat.leave()
        self.revision += 1
        return self.view(form)

    def take(self, form: Form) -> Json:
        self._current(form).hot_seat.take()
        self.revision += 1
        return self.view(form)

    def undo(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.redo.remember()
            served.seat.undo("open a line of the log, and rewind to it")
        return self.view(form)

    def rewind(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.hot_seat.require_referee("rewind it", _AS_REFEREE)
            served.redo.remember()
            served.session.rewind(form.number("step", len(served.session.steps)))
        return self.view(form)

    def redo(self, form: Form) -> Json:
        with self._changing(form) as served:
            served.hot_seat.require_referee("redo its steps", _AS_REFEREE)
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
        session, page, question = served.session, self._page(served), None
        due, is_discreet = served.hot_seat.due, served.hot_seat.keeps_secrets
        try:
            if session.needs_a_person and not due:
                question = page.question()
        except HexlexError as failure:
            self.revision += 1
            session.stop(failure)
        seats, record = session.seats, _recorder(served).path
        return page.view(question) | {
            "revision": self.revision,
            "chosen_options": sorted(served.chosen_options),
            "seats": {
                "seed": None if is_discreet else seats.chance.seed,
                "random": sorted(seats.random),
                "computer": dict(seats.computer),
                "own_dice": seats.own_dice,
                "referee": self._as_referee,
            },
            "record": record.name if record else None,
            "waiting": bool(session.prompt and not (question or due)),
            "screen": {"holder": json_value(served.seat.player), "due": json_value(due)}
            if is_discreet
            else None,
            "can_redo": 0 if is_discreet else len(served.redo.steps()),
            "held_back": _held_back(served.held_back, is_discreet),
            "warnings": problems_json(served.seat.take_warnings()),
        }

    def _page(self, served: ServedGame) -> SeatPage:
        """That of the seat which the screen shows."""
        if not (self._shown and self._shown.seat is served.seat):
            if served.hot_seat.keeps_secrets:  # What the last player opened goes with them.
                self._scenes.handles.clear()
                self._traces.handles.clear()
            self._shown = SeatPage(served.seat, served.version, self._scenes, self._traces)
        return self._shown

    def looking_requests(self) -> dict[str, Callable[[Form], Json]]:
        def page_for(name: str, form: Form) -> SeatPage:
            served = self._current(form)
            if name in ("game/consider", "game/odds"):
                _asked(served)
            return self._page(served)

        return looking_requests(page_for) | {"game/hint": self.hint}

    def hint(self, form: Form) -> Json:
        served = self._current(form)
        _asked(served)
        prompt = served.seat.asked()
        choice = hint_for(prompt, served.adviser)
        text = step_text(Step(prompt.request, choice.answer))
        return {"answer": plain_answer(choice.answer), "text": text, "reason": hint_reason(choice)}

    def saved_games(self, form: Form) -> Json:
        return {"records": list(records.saved_games(self._version, self._folder))}

    def record(self, form: Form) -> Json:
        served = self._current(form)
        if served.session.prompt:
            advice = "it is saved in the working folder, and can be downloaded when it is over"
            served.hot_seat.require_referee("read its record", advice)
        return record_json(self._record(form))

    def excerpt(self, form: Form) -> Json:
        served = self._current(form)
        served.hot_seat.require_referee("make an example of it", _AS_REFEREE)
        return excerpt_json(served.session, form)


def record_json(path: Path) -> Json:
    try:
        return {"name": path.name, "text": path.read_text("utf-8", "replace")}
    except OSError as failure:
        message = f"cannot read `{path}`: {failure.strerror}"
        raise error("unreadable", message, None, "put the record back") from None


def excerpt_json(session: Session, form: Form) -> Json:
    step = form.number("step", len(session.steps))
    try:
        text = worked_example(session, *session.episode(step))
    except HexlexError as failure:
        if failure.diagnostics[0].code != "no-example":
            raise
        message = "this step is not part of a whole action or procedure"
        raise error("no-example", message, None, "play on, or choose another") from None
    return {"name": f"step-{step}.yaml", "text": text}


def _recorder(served: ServedGame) -> Recorder:
    """Every game in the workbench has one."""
    assert served.session.recorder
    return served.session.recorder


def _asked(served: ServedGame) -> Prompt:
    prompt = served.seat.prompt
    if not (prompt and served.session.needs_a_person):
        raise error("not-asked", "the game is not waiting for a person", None, "reload the page")
    return prompt


def _held_back(cause: Difference | HexlexError | None, is_discreet: bool) -> Json | None:
    if cause and is_discreet:  # How they differ may be a secret.
        return {"problems": [], "step": 0}
    if isinstance(cause, Difference):
        problems = problems_json([cause.diagnostic])
        return {"problems": problems, "step": cause.step, "legal_steps": cause.legal_steps}
    return {"problems": problems_json(cause.diagnostics), "step": 0} if cause else None
