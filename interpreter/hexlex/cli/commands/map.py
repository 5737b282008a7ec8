"""`hexlex map`: a position as SVG."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.analysis.explanation import assumed_citations
from hexlex.cli.documents import destination, print_document, save_document
from hexlex.cli.options import Settings, position_options, ruleset_command, starting_position
from hexlex.cli.terminal import show, show_json
from hexlex.core.diagnostics import Report, error
from hexlex.core.values import Place
from hexlex.core.wording import counted, joined, suggest
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.changes import changed
from hexlex.loading.position import Position, build_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.svg import Artist, svg_text
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.style.overlays import Overlay, labelled, overlay_of, places_of
from hexlex.style.stylesheet import check_style

_MARK = "<!-- Drawn by hexlex map. -->"


@click.command("map")
@click.argument("ruleset")
@position_options
@click.option("--map", "bare_map", metavar="NAME", help="Draw this map with nothing on it.")
@click.option(
    "--show",
    "shown",
    multiple=True,
    metavar="EXPR",
    help="Show the places that it gives, or the way or line of sight that it follows.",
)
@click.option("--path", "paths", multiple=True, metavar="EXPR", help="Join its places by an arrow.")
@click.option("--label", metavar="EXPR", help="Write this on each place shown, which is `it`.")
@click.option("--crop", is_flag=True, help="Draw only what is shown, or else where the pieces are.")
@click.option("--legend/--no-legend", default=True, help="With a title and a key, or without.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the SVG to this file."
)
@ruleset_command
def map_command(
    settings: Settings,
    ruleset: str,
    position: str | None,
    changes: tuple[str, ...],
    bare_map: str | None,
    shown: tuple[str, ...],
    paths: tuple[str, ...],
    label: str | None,
    crop: bool,
    legend: bool,
    out: Path | None,
) -> int:
    """Draw a position as SVG.

    Without --out it is printed, unless that would be on a terminal: then it goes to NAME.svg.
    """
    if position and bare_map:
        raise click.UsageError("Give either --position or --map.")
    if label is not None and not (shown or paths):
        raise click.UsageError("--label goes with --show; for every place, add --show Place.")
    if out and out.suffix.lower() in (".png", ".jpg", ".jpeg", ".pdf"):
        raise click.UsageError("The drawing is SVG: give --out a name that ends in .svg.")
    loaded = settings.load(ruleset)
    style = check_style(loaded, report := Report())
    report.raise_errors()
    start = _bare(loaded, bare_map) if bare_map else starting_position(loaded, position)[1]
    if start.world.board is None:
        advice = "give --position or --map" if loaded.files.maps else "add a map in maps/"
        raise error("no-map", "there is no map to draw", None, advice)
    start = changed(start, changes)
    artist, sight = Artist(start, style), view_of(start)
    overlays = [overlay_of(start, each) for each in shown]
    overlays += [overlay_of(start, each, as_path=True) for each in paths]
    if label is not None:
        overlays = list(labelled(start, overlays, label))
    title = (_title(start) or artist.title or loaded.files.title) if legend else ""
    drawing = artist.draw(sight, overlays, _focus(sight, overlays) if crop else (), legend, title)
    svg = f"{_MARK}\n{svg_text(drawing)}\n"
    if out := destination(out, f"{loaded.root.resolve().name}.svg", settings.as_json):
        save_document(svg, out, "map", _MARK)
    if settings.as_json:
        found = {
            "overlays": list(map(_overlay_json, overlays)),
            "diagnostics": diagnostics_json(report.diagnostics),
        }
        show_json({"file": str(out), **found} if out else {"svg": svg, **found})
        return 0
    if out:
        sizes = (f"  {each.title}: {_contents(each)}" for each in overlays)
        show(map(Text, [f"Wrote {out}.", *sizes]))
    else:
        print_document(svg)
    show(diagnostics_lines(report.diagnostics), sys.stderr)
    return 0


def _bare(ruleset: LoadedRuleset, name: str) -> Position:
    if name not in ruleset.files.maps:
        suggestion = suggest(name, ruleset.files.maps)
        raise error("unknown-map", f"no map is `{name}`", None, suggestion)
    return build_position(ruleset, [], ruleset.atlas[name], ruleset.options)


def _title(position: Position) -> str:
    return next(filter(None, (each.text("title") for each in reversed(position.layers))), "")


def _focus(sight: PlayerView, overlays: list[Overlay]) -> tuple[Place, ...]:
    shown = tuple(place for each in overlays for place in each.extent)
    return shown or places_of(sight, sight.world.pieces.values())


def _contents(overlay: Overlay) -> str:
    parts = {"place": overlay.places, "way": overlay.paths, "line": overlay.lines}
    return joined(counted(len(each), noun) for noun, each in parts.items() if each) or "nothing"


def _overlay_json(overlay: Overlay) -> dict[str, object]:
    return {
        "title": overlay.title,
        "places": [each.name for each in overlay.places],
        "labels": {place.name: text for place, text in overlay.labels.items()},
        "paths": [[each.name for each in path] for path in overlay.paths],
        "lines": [[each.name for each in line] for line in overlay.lines],
        "assumed": assumed_citations(list(overlay.assumptions)),
    }
