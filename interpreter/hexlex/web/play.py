"""The page's requests about the game. There is one game, whichever tab looks at it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hexlex.analysis.examples.excerpt import worked_example
from hexlex.analysis.explanation import explain_in
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Piece, Place, Value
from hexlex.game.answers import read_plain_answer
from hexlex.game.game import Game
from hexlex.game.records.replay import Difference
from hexlex.game.seats import Seats, new_seed, player_names, require_known
from hexlex.render.labels import ending
from hexlex.render.outline import Display
from hexlex.render.text.narration import stretch_trace
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.machine import BadAnswerError
from hexlex.runtime.plain import json_value
from hexlex.runtime.requests import Act, Decision, Offer
from hexlex.style.overlays import Overlay
from hexlex.web import records
from hexlex.web.form import Form, Json
from hexlex.web.handles import fresh_number
from hexlex.web.preview import odds_json, preview_of
from hexlex.web.problems import problems_json
from hexlex.web.prompt import PagePrompt
from hexlex.web.scenes import Scenes, Stage
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.sitting import Sitting
from hexlex.web.traces import TraceOrigin, Traces, assumptions_json, reason_json, reasons_json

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
        self._sitting: Sitting | None = None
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
        version, old, self._is_behind = self._version, self._sitting, False
        if old and old.file:
            try:
                self._seat(records.resume(version, old.saved(), old, cut=False))
            except records.DiffersError as differs:
                old.held_back = differs.difference
            except HexlexError as failure:
                old.held_back = failure
            return
        files = version.ruleset.files
        is_known = old and old.name in (*files.scenarios, *files.examples)
        name = old.name if old and is_known else version.usual_start
        options = old.chosen_options if old else frozenset()
        seats = old.seats if old else Seats(new_seed(), frozenset(), own_dice=False)
        try:
            self._begin(name, frozenset(options & files.options.keys()), seats)
        except HexlexError as failure:
            self._sitting, self._unplayable = None, failure

    def close(self) -> None:
        if self._sitting:
            self._sitting.close()

    def _seat(self, sitting: Sitting) -> None:
        self.close()
        self._sitting = sitting

    def _begin(self, name: str, options: frozenset[str], seats: Seats) -> None:
        position = self._version.position(name, options)
        self._seat(Sitting.new(self._version, name, position, seats, self._folder))

    def _require_current(self, form: Form) -> None:
        if form.number("revision") != self.revision:
            message = "the game has moved on, in another tab or by a change to the rules"
            raise StaleError(Diagnostic("stale", message, None, "nothing was done: look again"))
        self._catch_up()

    def _current(self, form: Form) -> Sitting:
        self._require_current(form)
        if self._sitting is None:
            assert self._unplayable
            raise self._unplayable
        return self._sitting

    @contextmanager
    def _changing(self, form: Form) -> Iterator[Sitting]:
        """A request that fails may have got part of the way."""
        sitting = self._current(form)
        before = len(sitting.game.steps), sitting.game.fault
        try:
            yield sitting
        finally:
            self.revision += before != (len(sitting.game.steps), sitting.game.fault)

    def _stage(self, sitting: Sitting) -> Stage:
        return self._scenes.stage(sitting.game.position, sitting.version.style)

    # ---- Changing the game

    def start(self, form: Form) -> Json:
        self._require_current(form)
        version, random = self._version, frozenset(form.texts("random"))
        require_known(random, player_names(version.ruleset.rulebook))
        options = frozenset(version.ruleset.option(each, None) for each in form.texts("options"))
        seed = form.number("seed") if "seed" in form else new_seed()
        self._begin(form.text("position"), options, Seats(seed, random, form.flag("own_dice")))
        self.revision += 1
        return self.view(form)

    def load(self, form: Form) -> Json:
        """A record that the user sent, one in the working folder, or else this game's own."""
        self._require_current(form)
        version, old, cut = self._version, self._sitting, form.flag("cut")
        if "file" in form:
            name, data = form.text("name"), form.file("file")
            sitting = records.receive(version, self._folder, name, data, cut=cut)
        else:
            known = records.saved_games(version, self._folder)
            path = form.one_of("record", known) if "record" in form else self._current(form).saved()
            is_open = old and old.holds(path)
            sitting = records.resume(version, path, old if is_open else None, cut=cut)
        self._seat(sitting)
        self.revision += 1
        return self.view(form) | {"warnings": problems_json(sitting.warnings)}

    def answer(self, form: Form) -> Json:
        """With `by_chance`, a person who rolls their own dice leaves this one to the seed."""
        with self._changing(form) as sitting:
            game = _asked(sitting)
            if form.flag("by_chance") and not isinstance(game.request, Decision):
                sitting.answer(game.seeded_answer(sitting.seats.seed))
            else:
                sitting.answer(_answer_in(form, game))
        return self.view(form)

    def advance(self, form: Form) -> Json:
        with self._changing(form) as sitting:
            sitting.run_on(may_decide=True)
        return self.view(form)

    def undo(self, form: Form) -> Json:
        with self._changing(form) as sitting:
            sitting.undo()
        return self.view(form)

    def rewind(self, form: Form) -> Json:
        with self._changing(form) as sitting:
            sitting.go_back(form.number("step", len(sitting.game.steps)))
        return self.view(form)

    # ---- Looking at it

    def view(self, form: Form) -> Json:
        self._catch_up()
        sitting = self._sitting
        if sitting is None:
            assert self._unplayable
            problems = problems_json(self._unplayable.diagnostics)
            return {"revision": self.revision, "unplayable": problems}
        game, stage, question = sitting.game, self._stage(sitting), None
        try:
            question = PagePrompt(game, stage).question() if sitting.asked else None
        except HexlexError as failure:
            self.revision += 1
            sitting.stop(failure)
        request, victory = game.request, game.machine.victory
        player = request.player if isinstance(request, Decision) else None
        return {
            "revision": self.revision,
            "position": sitting.name,
            "options": sorted(game.position.program.active_rules.options),
            "chosen_options": sorted(sitting.chosen_options),
            "seats": vars(sitting.seats) | {"random": sorted(sitting.seats.random)},
            "record": sitting.file.path.name if sitting.file else None,
            "scene": self._scenes.draw(
                stage, game.view(player), [_latest_moves(sitting)], _at_issue(game)
            ),
            "log": [each.told for each in sitting.log[-_LOG_AT_ONCE:]],
            "question": question,
            "waiting": bool(request and not question),
            "player": json_value(player),
            "ending": ending(victory[0]) if victory else None,
            "fault": problems_json(
                game.fault.diagnostics if game.fault else (), game.position.world.rulebook
            ),
            "can_undo": game.undo_point(sitting.seats.is_person) is not None,
            "held_back": _held_back(sitting.held_back),
        }

    def consider(self, form: Form) -> Json:
        """What an answer, or the start of an action, would come to. Changes nothing."""
        sitting = self._current(form)
        game = _asked(sitting)
        try:
            if "act" not in form:
                return {"risky": preview_of(game, _answer_in(form, game)) is not None}
            asking = PagePrompt(game, self._stage(sitting))
            draft = asking.draft(act := asking.read_act(form))
            return draft | {"risky": not draft["parameter"] and preview_of(game, act) is not None}
        except Refusal as refusal:
            run = TraceOrigin(sitting.version, game.position, game.machine.state.copy())
            trace = self._traces.tell(run, refusal.trace)
            return {"refusal": {"reasons": reasons_json(refusal), "trace": trace}}
        except BadAnswerError as failure:
            assert game.request
            reason = reason_json(game.request.site.section, [failure.diagnostics[0].message])
            return {"refusal": {"reasons": [reason], "trace": None}}

    def odds(self, form: Form) -> Json:
        sitting = self._current(form)
        game = _asked(sitting)
        stakes = preview_of(game, _answer_in(form, game))
        if stakes is None:
            raise error("no-odds", "no roll or draw follows this answer", None, "just give it")
        (subject, odds), whole = stakes.odds(), stakes.contest_odds()
        events = stakes.ahead.context.events or ()
        run = TraceOrigin(sitting.version, game.position, game.machine.state.copy(), events)
        working = next((each for each in reversed(stakes.calls) if each.children), None)
        return odds_json(subject, odds) | {
            "contest": odds_json(*whole) if whole else None,
            "assumptions": assumptions_json((whole[1] if whole else odds).assumptions),
            "trace": self._traces.tell(run, working, Display(depth=1)) if working else None,
        }

    def log(self, form: Form) -> Json:
        log = self._current(form).log
        before = form.number("before", len(log))
        return {"log": [each.told for each in log[max(before - _LOG_AT_ONCE, 0) : before]]}

    def why(self, form: Form) -> Json:
        sitting = self._current(form)
        game = sitting.game
        stretch = game.story(form.number("step", len(game.steps)))
        run = TraceOrigin(sitting.version, game.position, stretch.start, stretch.events)
        return {
            "trace": self._traces.tell(run, stretch_trace(game, stretch)),
            "assumptions": assumptions_json(game.position.assumptions(stretch.cited)),
        }

    def ask(self, form: Form) -> Json:
        sitting = self._current(form)
        position = replace(sitting.game.position, state=sitting.game.machine.state.copy())
        explained = explain_in(position, form.text("question"), (), (), None)
        problems = map(_without_flags, explained.diagnostics)
        return self._traces.outcome(sitting.version, position, explained.main) | {
            "assumptions": assumptions_json(explained.assumptions),
            "problems": problems_json(problems),
        }

    def saved_games(self, form: Form) -> Json:
        return {"records": list(records.saved_games(self._version, self._folder))}

    def record(self, form: Form) -> Json:
        path = self._current(form).saved()
        try:
            return {"name": path.name, "text": path.read_text("utf-8", "replace")}
        except OSError as failure:
            message = f"cannot read `{path}`: {failure.strerror}"
            raise error("unreadable", message, None, "put the record back") from None

    def excerpt(self, form: Form) -> Json:
        sitting = self._current(form)
        first, last = sitting.game.episode(step := form.number("step", len(sitting.game.steps)))
        try:
            text = worked_example(sitting.game, sitting.name, first, last)
        except HexlexError as failure:
            if failure.diagnostics[0].code != "no-example":
                raise
            message = "this step is not part of a whole action or procedure"
            raise error("no-example", message, None, "play on, or choose another") from None
        return {"name": f"step-{step}.yaml", "text": text}


def _without_flags(found: Diagnostic) -> Diagnostic:
    """The command line's advice for a question that needs dice or choices is no use here."""
    if "--seed" not in found.suggestion:
        return found
    return replace(found, suggestion="run it under Author, which takes dice and choices")


def _asked(sitting: Sitting) -> Game:
    if not sitting.asked:
        raise error("not-asked", "the game is not waiting for a person", None, "reload the page")
    return sitting.game


def _answer_in(form: Form, game: Game) -> Value:
    data, span = form.plain("answer")
    return read_plain_answer(data, game.machine, span)


def _latest_moves(sitting: Sitting) -> Overlay:
    """Those of one period, since a person last decided something."""
    moves: list[tuple[Place, Place]] = []
    for step, entry in zip(reversed(sitting.game.steps), reversed(sitting.log), strict=False):
        if moves and entry.begins_a_period:
            break
        moves += entry.moves
        if len(moves) > _MOST_ARROWS or (step.is_free and sitting.seats.is_by_hand(step.request)):
            break
    return Overlay(paths=tuple(moves[:_MOST_ARROWS]))


def _at_issue(game: Game) -> list[Piece | Place]:
    """What the action that is under way was aimed at."""
    first, _ = game.episode(len(game.steps))
    act = game.steps[first - 1].answer if first else None
    if not isinstance(act, Act) or game.request is None or isinstance(game.request, Offer):
        return []
    if stretch_trace(game, game.story(first)).finished:
        return []
    return [each for each in act.arguments if isinstance(each, Piece | Place)]


def _held_back(cause: Difference | HexlexError | None) -> Json | None:
    if isinstance(cause, Difference):
        return {"problems": problems_json([cause.diagnostic]), "step": cause.step}
    return {"problems": problems_json(cause.diagnostics), "step": 0} if cause else None
