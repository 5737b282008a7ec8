"""An author's own position: a scenario with its counters moved, and a call tried on it.

The page holds all of it, and sends it with each request. The position is read from the very YAML
that the worked example will have, so the example cannot differ from what was seen.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import yaml

from hexlex.analysis.examples.excerpt import example_step, example_text, merge_into, set_up
from hexlex.analysis.explanation import explain_in
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.analysis.preview.next_roll import with_modest_limits
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.game.answers import typed_faces, written_choices
from hexlex.game.snapshots import view_of
from hexlex.loading.changes import changed, outright
from hexlex.loading.position import position_document, read_position
from hexlex.web.form import Form, Json
from hexlex.web.odds import odds_json
from hexlex.web.problems import problems_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import Traces, assumptions_json


class Sandbox:
    def __init__(self, version: ServedRuleset, form: Form) -> None:
        self._version = version
        self._form = form
        name, ruleset = form.text("position"), version.ruleset
        options = ruleset.settings((each, None) for each in form.texts("options"))
        position = version.position(name, options)
        self._set_up: dict[str, Any] = set_up(position, name)
        if not position.layers and position.world.board:
            self._set_up["map"] = next(iter(ruleset.files.maps))
        if moved := form.pairs("moved"):
            places = {piece: {"at": place or "none"} for piece, place in moved.items()}
            merge_into(self._set_up, {"pieces": places})
            text = yaml.safe_dump(self._set_up, sort_keys=False, allow_unicode=True)
            position = read_position(ruleset, position_document(ruleset, Source("<set-up>", text)))
        settings = [each for each in form.text("settings", "").splitlines() if each.strip()]
        self._position, self._settings = changed(position, settings), outright(position, settings)

    def scene(self, scenes: Scenes) -> Json:
        stage = scenes.stage(self._position, self._version.style)
        return {"scene": scenes.draw(stage, view_of(self._position))}

    def run(self, traces: Traces) -> Json:
        """Dice and choices that are not given are left to chance, and the example has them all."""
        form, position = self._form, self._position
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
        steps = [({"set": self._settings} if self._settings else {}) | step]
        stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "example"
        text = example_text({"title": title, **self._set_up, "steps": steps})
        return {"name": f"{stem}.yaml", "text": text}

    def odds(self) -> Json:
        form = self._form
        call, of = form.text("call").strip(), form.text("of", "").strip()
        asked = Asked(call, of or None, written_choices(form.text("choices", ""), "<choices>"))
        question = OddsQuestion(with_modest_limits(self._position), asked)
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
