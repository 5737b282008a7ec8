"""One good reading of a ruleset's files, and all that is worked out from it."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from hexlex.analysis.examples.running import ExampleResult, run_example
from hexlex.checker.types import present
from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.wording import suggest
from hexlex.game.players import player_names
from hexlex.loading.position import (
    Position,
    find_position,
    layered_position,
    stated_options,
    usual_start,
)
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.sections import Fragments
from hexlex.render.paragraphs import unwrapped
from hexlex.style.stylesheet import read_style
from hexlex.web.form import Json
from hexlex.web.handles import fresh_number


class ServedRuleset:
    """Raises unless the rules, the style and every scenario are sound."""

    def __init__(self, ruleset: LoadedRuleset) -> None:
        self.ruleset = ruleset.require_sound()
        self.number = fresh_number()
        self.examples: dict[str, ExampleResult] = {}
        self._positions: dict[str, Position] = {}
        report = Report()
        with report.collecting():
            self.style = read_style(ruleset)
        for name in ruleset.files.scenarios or [""]:
            with report.collecting():
                self.position(name)
        report.raise_errors()

    @cached_property
    def fragments(self) -> Fragments:
        return Fragments(self.ruleset)

    @property
    def usual_start(self) -> str:
        """Where a command would ask which, the page shows the first."""
        with suppress(HexlexError):
            return usual_start(self.ruleset) or ""
        return next(iter(self.ruleset.files.scenarios))

    def position(self, name: str, options: frozenset[str] = frozenset()) -> Position:
        """A scenario or an example's set-up, and never a file. With no name, the empty one."""
        files = self.ruleset.files
        known = [*files.scenarios, *files.examples]
        if name and name not in known:
            message = f"there is no scenario or example called `{name}`"
            raise error("no-position", message, None, suggest(name, known))
        if name not in self._positions:
            self._positions[name] = find_position(self.ruleset, name or None)
        if options:
            return layered_position(self.ruleset, self._positions[name].layers, options)
        return self._positions[name]

    def still_valid(self, settings: frozenset[str]) -> frozenset[str]:
        """Those of an earlier reading's settings that this one allows."""
        valid = set()
        for each in settings:
            with suppress(HexlexError):
                valid.add(self.ruleset.option(each, None))
        return frozenset(valid)

    def example(self, name: str) -> ExampleResult:
        if name not in self.examples:
            self.examples[name] = run_example(self.ruleset, name, self.ruleset.files.examples[name])
        return self.examples[name]

    def _option(self, name: str, about: str) -> Json:
        """`on` tells whether the command line has settled it."""
        settings, option = self.ruleset.options, self.ruleset.rulebook.valued_options.get(name)
        if option is None:
            return {"name": name, "about": about, "on": name in settings}
        return option.as_json() | {
            "name": name,
            "about": about,
            "on": bool(option.given_in(settings)),
            "setting": option.setting_in(settings),
        }

    def summary(self) -> Json:
        files, rulebook = self.ruleset.files, self.ruleset.rulebook
        routines = [each for each in rulebook.routines.values() if each.is_named]
        return {
            "number": self.number,
            "name": files.name,
            "title": files.title or files.name,
            "players": player_names(rulebook),
            "options": [self._option(*each) for each in rulebook.option_texts().items()],
            "has_secrets": rulebook.has_secrets,
            "start": self.usual_start,
            "scenarios": [_scenario(name, self.position(name)) for name in files.scenarios],
            "examples": list(files.examples),
            "sections": [
                {"citation": each.citation, "title": each.title, "status": each.status}
                for each in rulebook.sections
            ],
            "calls": [
                {
                    "name": each.name,
                    "signature": each.signature,
                    "category": each.category,
                    "takes_places": [present(it) is rulebook.place for _, it in each.parameters],
                }
                for each in sorted(routines, key=lambda each: (each.is_pure, each.name))
            ],
        }


def own_options(position: Position) -> frozenset[str]:
    return stated_options(position.ruleset, position.layers)


def _scenario(name: str, position: Position) -> Json:
    top = position.layers[-1]
    return {
        "name": name,
        "title": top.text("title", name).strip(),
        "about": unwrapped(top.text("about")),
        "options": sorted(own_options(position)),
    }
