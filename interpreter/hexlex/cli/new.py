"""`hexlex new`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click
from rich.text import Text

from hexlex.authoring.starter import small_game
from hexlex.authoring.writing import write_new
from hexlex.cli.options import Settings, file_command
from hexlex.cli.terminal import show, show_json


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--areas", is_flag=True, help="Start with a map of areas, not of hexes.")
@file_command
def new(settings: Settings, folder: Path, areas: bool) -> int:
    """Start a ruleset in the folder DIR. Nothing is ever overwritten."""
    files = small_game(folder.resolve().name, areas)
    write_new(folder, files)
    if settings.as_json:
        show_json({"files": sorted(files), "diagnostics": []})
        return 0
    show([Text(f"Made {folder}", "bold green")])
    show(Text(f"  {name}") for name in sorted(files) if not name.startswith("schemas/"))
    show([Text("  schemas/ (for YAML editors)"), Text("Next:")])
    name = shlex.quote(str(folder))
    show([Text(f"  hexlex test {name}"), Text(f"  hexlex play {name} --random red")])
    return 0
