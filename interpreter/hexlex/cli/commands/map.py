"""`hexlex map`: a position as SVG."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli.documents import destination, print_document, save_document
from hexlex.cli.options import Settings, position_options, ruleset_command
from hexlex.cli.terminal import show, show_json
from hexlex.cli.viewpoint import as_option
from hexlex.core.wording import counted, joined
from hexlex.game.knowledge.viewpoints import as_seen_by
from hexlex.render.svg.maps import MARK, MapOptions, draw_map, map_json, map_position
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.style.overlays import Overlay


@click.command("map")
@click.argument("ruleset")
@position_options
@as_option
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
    viewer: str | None,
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
    start = as_seen_by(map_position(loaded, position, bare_map, changes), viewer)
    drawn = draw_map(start, MapOptions(shown, paths, label, crop, legend))
    if out := destination(out, f"{loaded.root.resolve().name}.svg", settings.as_json):
        save_document(drawn.svg, out, "map", MARK)
    if settings.as_json:
        show_json(map_json(drawn, str(out) if out else None))
        return 0
    if out:
        sizes = (f"  {each.title}: {_contents(each)}" for each in drawn.overlays)
        show(map(Text, [f"Wrote {out}.", *sizes]))
    else:
        print_document(drawn.svg)
    show(diagnostics_lines(drawn.warnings), sys.stderr)
    return 0


def _contents(overlay: Overlay) -> str:
    parts = {"place": overlay.places, "way": overlay.paths, "line": overlay.lines}
    return joined(counted(len(each), noun) for noun, each in parts.items() if each) or "nothing"
