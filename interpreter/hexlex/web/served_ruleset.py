"""One good reading of a ruleset's files, and all that is worked out from it."""

from __future__ import annotations

from functools import cached_property

from hexlex.analysis.examples.running import ExampleResult, run_example
from hexlex.core.diagnostics import Report, error
from hexlex.core.wording import suggest
from hexlex.game.players import player_names
from hexlex.loading.position import Position, find_position, layered_position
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
        scenarios = self.ruleset.files.scenarios
        return "demo" if "demo" in scenarios else next(iter(scenarios), "")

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

    def example(self, name: str) -> ExampleResult:
        if name not in self.examples:
            self.examples[name] = run_example(self.ruleset, name, self.ruleset.files.examples[name])
        return self.examples[name]

    def summary(self) -> Json:
        files, rulebook = self.ruleset.files, self.ruleset.rulebook
        routines = rulebook.routines.values()
        return {
            "number": self.number,
            "name": files.name,
            "title": files.title or files.name,
            "players": player_names(rulebook),
            "options": [
                {"name": name, "about": about, "on": name in self.ruleset.options}
                for name, about in files.options.items()
            ],
            "start": self.usual_start,
            "scenarios": [_scenario(name, self.position(name)) for name in files.scenarios],
            "examples": list(files.examples),
            "sections": [
                {"citation": each.citation, "title": each.title, "status": each.status}
                for each in rulebook.sections
            ],
            "calls": [
                {"name": each.name, "signature": each.signature, "category": each.category}
                for each in sorted(routines, key=lambda each: (each.is_pure, each.name))
            ],
        }


def own_options(position: Position) -> set[str]:
    return {each.text for layer in position.layers for each in layer.scalars("options")}


def _scenario(name: str, position: Position) -> Json:
    top = position.layers[-1]
    return {
        "name": name,
        "title": top.text("title", name).strip(),
        "about": unwrapped(top.text("about")),
        "options": sorted(own_options(position)),
    }
