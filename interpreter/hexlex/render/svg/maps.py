"""A position, or a game as one player sees it, drawn as a whole map with its overlays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from hexlex.analysis.explanation import assumed_citations
from hexlex.core.diagnostics import Diagnostic, Report, error
from hexlex.core.values import Place
from hexlex.core.wording import suggest
from hexlex.game.snapshots import PlayerView, digest, view_of
from hexlex.game.starts import PositionName, starting_position
from hexlex.loading.changes import Change, changed
from hexlex.loading.position import Position, build_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.svg.artist import Artist
from hexlex.render.svg.elements import svg_text
from hexlex.render.text.diagnostics import diagnostics_json
from hexlex.style.overlays import Overlay, labelled, overlay_of, places_of
from hexlex.style.stylesheet import check_style

MARK = "<!-- Drawn by hexlex map. -->"


@dataclass(frozen=True)
class MapOptions:
    """What to draw besides the position, under the names of the flags of `hexlex map`."""

    show: Sequence[str] = ()
    path: Sequence[str] = ()
    label: str | None = None
    crop: bool = False
    legend: bool = True


@dataclass(frozen=True)
class DrawnMap:
    """An SVG document, the overlays on it, and the warnings about the ruleset's style."""

    svg: str
    overlays: list[Overlay]
    warnings: list[Diagnostic]
    _draw: Callable[..., Element]

    def inline(self) -> str:
        """For a page that holds other maps too, whose clips and patterns must have other ids."""
        return svg_text(self._draw(prefix=f"hx-{digest(self.svg)}-"))


def map_position(
    ruleset: LoadedRuleset, name: PositionName, bare_map: str | None, changes: Sequence[Change]
) -> Position:
    """The named position, or else the map `bare_map` with nothing on it."""
    if not bare_map:
        return changed(starting_position(ruleset, name)[1], changes)
    if bare_map not in ruleset.files.maps:
        suggestion = suggest(bare_map, ruleset.files.maps)
        raise error("unknown-map", f"no map is `{bare_map}`", None, suggestion)
    return changed(build_position(ruleset, [], ruleset.atlas[bare_map], ruleset.options), changes)


def draw_map(position: Position, options: MapOptions, view: PlayerView | None = None) -> DrawnMap:
    """Given the `view` of a game that began at the position, it draws that instead."""
    ruleset = position.ruleset
    style = check_style(ruleset, report := Report())
    report.raise_errors()
    if position.world.board is None:
        advice = "give --position or --map" if ruleset.files.maps else "add a map in maps/"
        raise error("no-map", "there is no map to draw", None, advice)
    view = view or view_of(position)
    position = replace(position, state=view.state)
    overlays = [overlay_of(position, each) for each in options.show]
    overlays += [overlay_of(position, each, as_path=True) for each in options.path]
    if options.label is not None:
        overlays = list(labelled(position, overlays, options.label))
    artist = Artist(position, style)
    title = (position.title or artist.title or ruleset.files.title) if options.legend else ""
    focus = _focus(view, overlays) if options.crop else ()
    draw = partial(artist.draw, view, overlays, focus, options.legend, title)
    return DrawnMap(f"{MARK}\n{svg_text(draw())}\n", overlays, report.diagnostics, draw)


def _focus(view: PlayerView, overlays: list[Overlay]) -> tuple[Place, ...]:
    shown = tuple(place for each in overlays for place in each.extent)
    return shown or places_of(view, view.world.pieces.values())


def map_json(drawn: DrawnMap, file: str | None = None) -> dict[str, Any]:
    """A map that was written to a `file` is not repeated."""
    return {
        **({"file": file} if file else {"svg": drawn.svg}),
        "overlays": list(map(_overlay_json, drawn.overlays)),
        "diagnostics": diagnostics_json(drawn.warnings),
    }


def _overlay_json(overlay: Overlay) -> dict[str, object]:
    return {
        "title": overlay.title,
        "places": [each.name for each in overlay.places],
        "labels": {place.name: text for place, text in overlay.labels.items()},
        "paths": [[each.name for each in path] for path in overlay.paths],
        "lines": [[each.name for each in line] for line in overlay.lines],
        "assumed": assumed_citations(list(overlay.assumptions)),
    }
