"""All that the page can ask for, by name. Nothing here knows of HTTP, or is safe for threads."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from hexlex.analysis.checkup import check_ruleset
from hexlex.core.diagnostics import HexlexError
from hexlex.files.watching import Stamps, stamps
from hexlex.game.sides import players_in_play
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.comparisons import Comparisons
from hexlex.web.editing import Editing
from hexlex.web.examples import example_json, example_list, step_json
from hexlex.web.form import Form, Json
from hexlex.web.handles import fresh_number
from hexlex.web.lookups import lookup_requests
from hexlex.web.play import Play
from hexlex.web.problems import problems_json
from hexlex.web.records import saved_games
from hexlex.web.sandbox import Sandbox
from hexlex.web.saved_games import saved_game_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import Traces


class Workbench:
    """`folder` is where games are saved."""

    def __init__(self, ruleset: LoadedRuleset, folder: Path) -> None:
        self._stamps = _stamps_of(ruleset)
        self._version = ServedRuleset(ruleset)
        self._started = self._saves = fresh_number()
        self._errors: list[Json] = []  # Of the files on the disk, while an older version stands.
        self._findings: list[Json] | None = None
        self._scenes, self._traces = scenes, traces = Scenes(), Traces()
        self._play = play = Play(self._version, folder, scenes, traces)
        self.comparisons = Comparisons(lambda: self._version, scenes, traces)
        self.requests: dict[str, Callable[[Form], Json]] = {
            "pulse": self._pulse,
            "ruleset": lambda form: self._version.summary() | {"errors": self._errors},
            "findings": self._check,
            **lookup_requests(lambda: self._version, scenes, traces),
            **play.looking_requests(),
            "game/view": play.view,
            "game/start": play.start,
            "game/load": play.load,
            "game/answer": play.answer,
            "game/advance": play.advance,
            "game/leave": play.leave,
            "game/take": play.take,
            "game/undo": play.undo,
            "game/rewind": play.rewind,
            "game/redo": play.redo,
            "game/saved": play.saved_games,
            "game/saved_game": lambda form: saved_game_json(
                self._version, form.one_of("record", saved_games(self._version, folder))
            ),
            "game/players": self._players,
            "game/record": play.record,
            "game/excerpt": play.excerpt,
            **self.comparisons.requests,
            "examples/list": lambda form: {"examples": example_list(self._version)},
            "examples/open": lambda form: example_json(self._version, self._example(form), scenes),
            "examples/step": self._step,
            "sandbox/scene": lambda form: Sandbox(self._version, form, is_lenient=True).scene(
                scenes
            ),
            "sandbox/run": lambda form: Sandbox(self._version, form).run(traces),
            "sandbox/odds": lambda form: Sandbox(self._version, form).odds(),
            **Editing(self._latest, self._reload, scenes).requests,
        }

    def close(self) -> None:
        self._play.close()

    def _pulse(self, form: Form) -> Json:
        """The page asks this every moment, to learn of saved files and of other tabs' moves."""
        self._latest()
        return {"started": self._started, "saves": self._saves, "revision": self._play.revision}

    def _latest(self) -> tuple[ServedRuleset, bool]:
        """The last good reading, and whether the files have had errors since."""
        if _stamps_of(self._version.ruleset) != self._stamps:
            self._reload()
        return self._version, bool(self._errors)

    def _reload(self) -> None:
        old, ruleset = self._version.ruleset, None
        self._stamps = _stamps_of(old)
        self._saves += 1
        try:
            ruleset = LoadedRuleset(old.given_as, old.options, old.limits)
            self._version = ServedRuleset(ruleset)
        except HexlexError as failure:
            self._errors = problems_json(failure.diagnostics, ruleset.rulebook if ruleset else None)
        else:
            self._errors, self._findings = [], None
            self._play.adopt(self._version)

    def _check(self, form: Form) -> Json:
        if self._findings is None:
            checkup = check_ruleset(self._version.ruleset.afresh(), prose=True, is_quick=True)
            self._findings = problems_json(checkup.diagnostics)
        return {"findings": self._findings}

    def _players(self, form: Form) -> Json:
        options = self._version.ruleset.settings((each, None) for each in form.texts("options"))
        return {"players": players_in_play(self._version.position(form.text("position"), options))}

    def _example(self, form: Form) -> str:
        return form.one_of("example", {each: each for each in self._version.ruleset.files.examples})

    def _step(self, form: Form) -> Json:
        example = self._version.example(self._example(form))
        number = form.number("step", len(example.steps) - 1)
        return step_json(self._version, example, number, self._traces)


def _stamps_of(ruleset: LoadedRuleset) -> Stamps:
    return stamps(each.root for each in ruleset.files.folders)
