"""Comparing the rules with another reading of them, and showing each changed ruling on the map."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hexlex.analysis.comparison.report import RulesetComparison, compare
from hexlex.analysis.comparison.rulings import ChangedRuling
from hexlex.analysis.comparison.spread import spread
from hexlex.analysis.examples.running import ExampleResult
from hexlex.analysis.witnesses.writing import tested
from hexlex.checker.types import finite_values
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.game.snapshots import view_of
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.errata import errata_sheet
from hexlex.render.text.comparisons import FLAGS, conclusion, flagged, odds_rows, odds_title
from hexlex.style.overlays import Overlay, mentions
from hexlex.web.form import Form, Json
from hexlex.web.handles import fresh_number
from hexlex.web.prompt import section_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import Traces, assumptions_json

_MOST_VALUES = 20


class Comparisons:
    """The page picks among `_choices` and never names a folder. `others` come from the command."""

    def __init__(
        self, present: Callable[[], ServedRuleset], scenes: Scenes, traces: Traces
    ) -> None:
        self._present = present
        self._first = present().ruleset
        self._first_texts = _texts_of(self._first)
        self._scenes, self._traces = scenes, traces
        self._latest: tuple[int, RulesetComparison] | None = None
        self._sides: dict[LoadedRuleset, ServedRuleset] = {}
        self.others: list[LoadedRuleset] = []
        self.requests: dict[str, Callable[[Form], Json]] = {
            "compare/choices": lambda form: {"choices": list(self._choices())},
            "compare/run": self._run,
            "compare/ruling": self._ruling,
        }

    def _choices(self) -> dict[str, Callable[[], RulesetComparison]]:
        now = self._present().ruleset

        def since(old: LoadedRuleset | str) -> RulesetComparison:
            if isinstance(old, str):
                known = LoadedRuleset(old, (), now.limits).require_sound()
                shared = (
                    e for e in now.options if e.partition("=")[0] in known.rulebook.option_texts()
                )
                old = known.under(frozenset(shared))
            return compare(old, now)

        found = {f"Changes from {each.given_as}": partial(since, each) for each in self.others}
        for base in now.files.folders[-2:-1]:
            found[f"Changes from {base.root.resolve().name}, which it extends"] = partial(
                since, str(base.root)
            )
        if now is not self._first:
            for folder, texts in zip(self._first.files.folders, self._first_texts, strict=True):
                folder.kept.update(texts)
            found["Changes since the server started"] = partial(since, self._first)
        settings = list(now.rulebook.options)
        for option in now.rulebook.valued_options.values():
            values = finite_values(option.type, _MOST_VALUES) or ()
            settings += (
                option.setting(each) for each in values if each != option.value_in(now.options)
            )
        return found | {
            f"With the option {each}": partial(compare, now, frozenset([each]))
            for each in settings
            if each not in now.options
        }

    def _run(self, form: Form) -> Json:
        found = form.one_of("comparison", self._choices())()
        self._latest, self._sides = (number := fresh_number(), found), {}
        flags = {section: FLAGS[kind] for kind, section in flagged(found)}
        return {
            "number": number,
            "sections": [
                {"kind": kind, "section": section_json(each), "flag": flags.get(each)}
                for kind, sections in found.sections.by_kind().items()
                for each in sections
            ],
            "data": list(map(str, found.data)),
            "rulings": list(map(_heading, [*found.rulings, *found.decisions])),
            "odds": [{"title": odds_title(each), "rows": odds_rows(each)} for each in found.odds],
            "examples": [
                {"name": each.old.name, "title": each.old.title, "passes": each.new.passed}
                for each in found.examples
            ],
            "remarks": list(conclusion(found)),
            "errata": {"name": "errata.md", "text": errata_sheet(found)},
        }

    def _ruling(self, form: Form) -> Json:
        if self._latest is None or self._latest[0] != form.number("comparison"):
            raise error("stale", "this comparison is no longer at hand", None, "compare again")
        rulings = [*self._latest[1].rulings, *self._latest[1].decisions]
        shown = rulings[form.number("ruling", len(rulings) - 1)].disagreement
        results = [tested(each, shown.witness.text, traced=True) for each in shown.versions]
        passed = next(each for each in results if each.passed)
        assert passed.example
        position, trace = passed.example.position, passed.steps[0].outcomes[0].trace()
        view, world = view_of(position), position.world
        names = world.board.names if world.board else {}
        labels = {world.places[names[n]]: text for n, text in spread(shown).items() if n in names}
        overlays = [Overlay("Where it differs", tuple(labels), labels)] if labels else []
        stage = self._scenes.stage(position, self._served(position.ruleset).style)
        return {
            "sides": list(map(self._side, results)),
            "scene": self._scenes.draw(stage, view, overlays),
            "focus": [each.name for each in (*mentions([trace]).focus(view), *labels)],
            "has_marks": bool(labels),
            "example": {"name": "ruling.yaml", "text": shown.witness.text},
            "assumptions": assumptions_json(shown.witness.assumptions),
        }

    def _side(self, result: ExampleResult) -> Json | None:
        """None if these rules do not allow the position."""
        if result.example is None:
            return None
        position = result.example.position
        return self._traces.outcome(
            self._served(position.ruleset), position, result.steps[0].outcomes[0]
        )

    def _served(self, ruleset: LoadedRuleset) -> ServedRuleset:
        if ruleset not in self._sides:
            self._sides[ruleset] = ServedRuleset(ruleset)
        return self._sides[ruleset]


def _texts_of(ruleset: LoadedRuleset) -> list[dict[str, Source]]:
    """What each of its folders holds at present, since a comparison reads the files again."""
    files = ruleset.files
    for file in (
        *files.counters,
        *files.maps.values(),
        *files.scenarios.values(),
        *files.examples.values(),
    ):
        with suppress(HexlexError):
            file.read()
    return [dict(each.sources) for each in files.folders]


def _heading(ruling: ChangedRuling) -> Json:
    asked, old, new = ruling.disagreement.told()
    return {
        "sections": list(map(section_json, ruling.sections)),
        "asked": asked,
        "old": old,
        "new": new,
    }
