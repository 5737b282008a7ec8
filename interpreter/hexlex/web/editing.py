"""The requests that write to the ruleset's files. Only the author's own page may be given them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from hexlex.authoring.editing.edits import Edit, Editor, Written
from hexlex.authoring.editing.maps import EditableMap
from hexlex.authoring.editing.scans import pin_scan
from hexlex.authoring.editing.scenarios import changed_scenario, new_example, new_map, new_scenario
from hexlex.checker.types import Kind
from hexlex.core.diagnostics import HexlexError, error
from hexlex.game.snapshots import digest, view_of
from hexlex.render.svg import Artist, svg_text
from hexlex.style.maps import MapStyle
from hexlex.web.form import Form, Json
from hexlex.web.problems import problems_json
from hexlex.web.sandbox import Sandbox, field_json, starts_json
from hexlex.web.scenes import Scenes, Stage
from hexlex.web.served_ruleset import ServedRuleset


class _Easel:
    """One reading of a map. It is drawn without its picture, which the page lays under it."""

    def __init__(self, version: ServedRuleset, name: str) -> None:
        self.version, self.map = version, EditableMap(version.ruleset, name)
        self._style = version.style.maps.get(name, MapStyle())

    @cached_property
    def _stage(self) -> Stage:
        maps = {self.map.name: replace(self._style, background=None)}
        return Stage(self.map.position, replace(self.version.style, maps=maps))

    def view(self, scenes: Scenes) -> Json:
        edited, board, style = self.map, self.map.board, self._style
        rulebook, obstacles = edited.ruleset.rulebook, []
        try:
            edited.require_own()
        except HexlexError as failure:
            obstacles = problems_json(failure.diagnostics)
        return {
            "scene": scenes.draw(self._stage, view_of(edited.position)),
            "files": edited.file_names,
            "obstacles": obstacles,
            "places": self._fields(rulebook.place),
            "edges": self._fields(rulebook.edge),
            "regions": {it: [board.labels[at] for at in board.regions[it]] for it in board.regions},
            "areas": [board.labels[each] for each in board.areas],
            "has_cells": len(board.labels) > len(board.areas),
            "has_diagonals": bool(board.grid and len(board.grid.tiling.steps) == 8),
            "has_shapes": board.is_grid or bool(style.outlines),
            "picture": self._picture_key(),
        }

    def _picture_key(self) -> str | None:
        """It changes when the picture does, or where it lies."""
        style, artist, places = self._style, self._stage.artist, self.map.position.world.places
        if not (style.background and artist):
            return None
        centres = [artist.centre(places[each]) for each in [*style.pins, *style.background.pins]]
        lie = style.pins, style.background.pins, style.background.size, centres, artist.box
        return digest(repr((crc32(style.background.data), lie)))

    def _fields(self, kind: Kind) -> list[Json]:
        return list(map(field_json, kind.fields.values()))

    def picture(self) -> Json:
        artist = Artist(self.map.position, self.version.style)
        picture = artist.picture()
        return {"svg": None if picture is None else svg_text(picture), "box": artist.box}


class Editing:
    """`latest` gives the last good reading of the files, and whether they have errors since."""

    def __init__(
        self,
        latest: Callable[[], tuple[ServedRuleset, bool]],
        reload: Callable[[], None],
        scenes: Scenes,
    ) -> None:
        self._latest, self._reload = latest, reload
        self._editor = editor = Editor()
        self._last_easel: _Easel | None = None
        self.requests: dict[str, Callable[[Form], Json]] = {
            "edit/starts": lambda form: starts_json(latest()[0]) | self._history(),
            "edit/map": lambda form: self._easel(latest()[0], form).view(scenes),
            "edit/picture": lambda form: self._easel(latest()[0], form).picture(),
            "edit/paint": self._writing(self._paint),
            "edit/draw": self._writing(self._draw),
            "edit/join": self._writing(self._join),
            "edit/mark": self._writing(self._mark),
            "edit/cut": self._writing(self._cut),
            "edit/pin": self._writing(self._pin),
            "edit/grid": self._writing(_grid),
            "edit/scenario": self._writing(_scenario),
            "edit/example": self._writing(_example),
            "edit/undo": lambda form: self._told(editor.undo()),
            "edit/redo": lambda form: self._told(editor.redo()),
        }

    def _easel(self, version: ServedRuleset, form: Form) -> _Easel:
        name, easel = form.text("map"), self._last_easel
        if not (easel and easel.version is version and easel.map.name == name):
            easel = self._last_easel = _Easel(version, name)
        return easel

    def _writing(self, plan: Callable[[ServedRuleset, Form], Edit]) -> Callable[[Form], Json]:
        def write(form: Form) -> Json:
            version, is_broken = self._latest()
            if is_broken:
                message = "nothing is written while the saved files have errors"
                raise error("would-break", message, None, "mend them first")
            return self._told(self._editor.make(version.ruleset, plan(version, form)))

        return write

    def _told(self, written: Written | None) -> Json:
        if written:
            self._reload()
        told = {"told": written.told, "files": written.names} if written else {"files": []}
        return told | self._history()

    def _history(self) -> Json:
        steps = {"undo": self._editor.done, "redo": self._editor.undone}
        return {name: each[-1].told if each else None for name, each in steps.items()}

    def _paint(self, version: ServedRuleset, form: Form) -> Edit:
        edited = self._easel(version, form).map
        return edited.paint(form.text("field"), _value(form), form.texts("spots"))

    def _draw(self, version: ServedRuleset, form: Form) -> Edit:
        edited = self._easel(version, form).map
        return edited.draw(form.text("field"), _value(form), form.texts("spots"))

    def _join(self, version: ServedRuleset, form: Form) -> Edit:
        return self._easel(version, form).map.join(form.texts("spots"), form.flag("on"))

    def _mark(self, version: ServedRuleset, form: Form) -> Edit:
        edited = self._easel(version, form).map
        return edited.mark(form.text("region"), form.texts("spots"), form.flag("on"))

    def _cut(self, version: ServedRuleset, form: Form) -> Edit:
        return self._easel(version, form).map.cut(form.texts("spots"))

    def _pin(self, version: ServedRuleset, form: Form) -> Edit:
        points = {name: _pixel(each) for name, each in form.parts("points").items()}
        return pin_scan(self._easel(version, form).map, form.file("file"), _pixel(form), points)


def _value(form: Form) -> str | None:
    return form.text("value") if "value" in form else None


def _pixel(form: Form) -> tuple[int, int]:
    return form.number("x"), form.number("y")


def _grid(version: ServedRuleset, form: Form) -> Edit:
    return new_map(version.ruleset, form.text("title"), form.pairs("grid"))


def _scenario(version: ServedRuleset, form: Form) -> Edit:
    arrangement = Sandbox(version, form).arrangement
    if form.flag("in_place"):
        return changed_scenario(arrangement)
    return new_scenario(arrangement, form.text("scenario_title"))


def _example(version: ServedRuleset, form: Form) -> Edit:
    return new_example(version.ruleset, form.text("title"), form.text("text"))
