"""`hexlex new`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from rich.text import Text

from hexlex.authoring.rulebook.formats import read_rulebook
from hexlex.authoring.rulebook.outline import Outline, outline
from hexlex.authoring.starter import around_rulebook, small_game
from hexlex.authoring.writing import write_new
from hexlex.cli.options import Settings, file_command
from hexlex.cli.terminal import show, show_errors, show_json
from hexlex.core.citations import natural_key
from hexlex.core.shells import command_line
from hexlex.core.wording import counted, joined
from hexlex.files.folder import resolved
from hexlex.render.text.diagnostics import diagnostics_json


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--areas", is_flag=True, help="Start with a map of areas, not of hexes.")
@click.option(
    "--from",
    "rulebook",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Make the sections from a rulebook: PDF, Word, HTML, Markdown or plain text.",
)
@file_command
def new(settings: Settings, folder: Path, areas: bool, rulebook: Path | None) -> int:
    """Start a ruleset in the folder DIR. Nothing is ever overwritten."""
    name, book = resolved(folder).name, None
    if rulebook:
        book = outline(read_rulebook(rulebook, settings.limits), settings.limits)
        files = around_rulebook(name, areas, rulebook.name, book.files)
    else:
        files = small_game(name, areas)
    write_new(folder, files)
    names, warnings = sorted(files, key=natural_key), book.warnings if book else []
    if settings.as_json:
        sections = {"sections": book.citations, "tables": book.tables} if book else {}
        show_json(
            {
                "files": names,
                **sections,
                "diagnostics": diagnostics_json(settings.guesses + warnings),
            }
        )
    else:
        show_errors(warnings, as_json=False)
        show([Text(f"Made {folder}", "bold green"), *map(Text, _summary(folder, names, book))])
    return 0


def _summary(folder: Path, names: Iterable[str], book: Outline | None) -> Iterator[str]:
    yield from (f"  {name}" for name in names if not name.startswith("schemas/"))
    yield "  schemas/ (for YAML editors)"
    ruleset = command_line(folder)
    if book is None:
        yield from ("Next:", f"  hexlex test {ruleset}", f"  hexlex play {ruleset} --random red")
        return
    ends = dict.fromkeys(f"[{book.citations[at]}]" for at in (0, -1))
    yield f"{counted(len(book.citations), 'section')}: {' to '.join(ends)}"
    if book.tables:
        yield f"{counted(len(book.tables), 'table')}: {joined(book.tables)}"
    if book.front:
        yield f"Kept as comments: {counted(book.front, 'line')} before the first heading"
    if book.matter:
        yield f"Kept as comments: {counted(book.matter, 'line')} of notes, changes and indexes"
    if book.furniture:
        yield f"Kept as comments: {counted(book.furniture, 'line')} of page numbers and heads"
    yield "Next, write each section's code under its prose. This lists those that have none:"
    yield f"  hexlex check {ruleset}"
    yield "The counters, map, scenario and example are stand-ins, to delete when you have your own."
