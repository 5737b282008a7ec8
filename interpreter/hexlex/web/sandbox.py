"""An author's own position, and a call tried on it. The page holds it, and sends it each time."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from hexlex.analysis.examples.excerpt import example_step, example_text
from hexlex.analysis.explanation import explain_in
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.analysis.preview.next_roll import with_modest_limits
from hexlex.authoring.editing.arranging import Arrangement, blanks, on_empty_map
from hexlex.authoring.editing.maps import choices_for
from hexlex.authoring.editing.scenarios import file_stem
from hexlex.checker.types import NO_DEFAULT, Field
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import as_text
from hexlex.game.answers import typed_faces, written_choices
from hexlex.game.snapshots import view_of
from hexlex.loading.changes import outright
from hexlex.loading.rosters import piece_name
from hexlex.web.form import Form, Json
from hexlex.web.odds import odds_json
from hexlex.web.problems import problems_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import Traces, assumptions_json

_EMPTY_MAP = "/"  # It starts a position that is only a map's name, as no file's name can.


def field_json(field: Field) -> Json:
    default = None if field.default is NO_DEFAULT else as_text(field.default)
    found = {"name": field.name, "type": str(field.type), "default": default}
    return found | {"choices": choices_for(field)}


def starts_json(version: ServedRuleset) -> Json:
    """What a position or a new piece can start from. The usual scenario's map is the first."""
    ruleset, usual = version.ruleset, version.position(version.usual_start).layers
    named = next((each.text("map") for each in reversed(usual) if "map" in each), None)
    rows = {name for roster in ruleset.files.rosters.values() for name in roster.keys}
    return {
        "maps": sorted(ruleset.files.maps, key=lambda name: name != named),
        "blanks": [
            {
                "key": each.key,
                "name": each.name,
                "stem": piece_name(each.name),
                "is_a_row": each.key == "counter" and each.name in rows,
                "wanted": list(map(field_json, each.wanted)),
            }
            for each in blanks(ruleset)
        ],
    }


class Sandbox:
    def __init__(self, version: ServedRuleset, form: Form, *, is_lenient: bool = False) -> None:
        """One that `is_lenient` leaves out an option that is at fault, and `scene` reports it."""
        self._version = version
        self._form = form
        name, ruleset = form.text("position"), version.ruleset
        self._faults: list[Diagnostic] = []
        try:
            options = ruleset.settings((each, None) for each in form.texts("options"))
        except HexlexError as failure:
            if not is_lenient:
                raise
            options = version.still_valid(frozenset(form.texts("options")))
            self._faults += failure.diagnostics
        if name.startswith(_EMPTY_MAP) and name[1:] in ruleset.files.maps:
            start = on_empty_map(ruleset, name[1:], options)
        else:
            start = version.position(name, options)
        lines = tuple(each for each in form.text("settings", "").splitlines() if each.strip())
        added = {piece: each.all_texts() for piece, each in form.parts("added").items()}
        self.arrangement = Arrangement(start, name, added, form.pairs("moved"), lines)

    def scene(self, scenes: Scenes) -> Json:
        """A fault in Set never keeps the map from being drawn.

        The move of a piece that was just `dragged` is refused if it is unsound, and otherwise takes
        the place of any line of Set that would undo it. With `mend`, older moves that the files no
        longer allow are dropped.
        """
        arranged, form, dropped = self.arrangement, self._form, list[Diagnostic]()
        if form.flag("mend"):
            arranged, dropped = arranged.with_sound_pieces()
        overruled = arranged.placing(form.text("dragged")) if "dragged" in form else []
        if overruled:
            settings = tuple(each for each in arranged.settings if each not in overruled)
            arranged = replace(arranged, settings=settings)
        position, faults = arranged.as_far_as_sound()
        return {
            "scene": scenes.draw(scenes.stage(position, self._version.style), view_of(position)),
            "moved": arranged.moved,
            "added": arranged.added,
            "overruled": overruled,
            "options": sorted(position.program.active_rules.options),
            "problems": problems_json([*self._faults, *dropped, *faults]),
        }

    def run(self, traces: Traces) -> Json:
        """Dice and choices that are not given are left to chance, and the example has them all."""
        form, position = self._form, self.arrangement.position
        choices = written_choices(form.text("choices", ""), "<choices>")
        call, dice = form.text("call").strip(), _faces(form.text("dice", ""))
        explained = explain_in(position, call, dice, choices, form.number("seed"))
        step = example_step(position, explained.main)
        title = form.text("title", "").strip() or call
        return traces.outcome(self._version, position, explained.main, asked=True) | {
            "problems": problems_json(explained.diagnostics),
            "assumptions": assumptions_json(explained.assumptions),
            "example": self._example(title, step) if step else None,
        }

    def _example(self, title: str, step: dict[str, Any]) -> Json:
        arranged = self.arrangement
        settings = outright(arranged.placed, arranged.settings)
        steps = [({"set": settings} if settings else {}) | step]
        text = example_text({"title": title, **arranged.set_up(), "steps": steps})
        return {"name": f"{file_stem(title) or 'example'}.yaml", "title": title, "text": text}

    def odds(self) -> Json:
        form = self._form
        call, of = form.text("call").strip(), form.text("of", "").strip()
        asked = Asked(call, of or None, written_choices(form.text("choices", ""), "<choices>"))
        question = OddsQuestion(with_modest_limits(self.arrangement.position), asked)
        if question.says_nothing:
            advice = "fill in “Odds of” with what to read afterwards"
            raise error("no-result", f"`{call}` gives no result", None, advice)
        (odds,) = question.answer()
        subject = f"`{of}`, after `{call}`" if of else f"`{call}`"
        return odds_json(subject, odds) | {"assumptions": assumptions_json(odds.assumptions)}


def _faces(text: str) -> list[int | str]:
    """These are a field of a form, and no answer to a request."""
    try:
        return typed_faces(text)
    except HexlexError as failure:
        raise HexlexError(replace(failure.diagnostics[0], code="bad-value")) from None
