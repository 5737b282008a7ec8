"""`hexlex book`: the ruleset as one printable HTML file."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli.documents import destination, print_document, require_room, save_document
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import show, show_errors, show_json
from hexlex.core.wording import counted
from hexlex.render.html.book import write_book
from hexlex.render.html.markup import Html
from hexlex.render.html.page import GENERATOR
from hexlex.render.pdf import pdf_mark, print_pdf
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines


@click.command()
@click.argument("ruleset")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the book to this file, as a PDF if its name ends in .pdf.",
)
@ruleset_command
def book(settings: Settings, ruleset: str, out: Path | None) -> int:
    """Write the ruleset as one printable HTML rulebook.

    Without --out it is printed, unless that would be on a terminal: then it goes to NAME.html.
    """
    is_pdf = bool(out and out.suffix.lower() == ".pdf")
    loaded = settings.load(ruleset)
    written = write_book(loaded, for_pdf=is_pdf)
    failures = [each.diagnostic for result in written.examples for each in result.failures]
    warnings = []
    if out and is_pdf:
        require_room(out, "book", pdf_mark("book"))
        pdf = print_pdf(Html(written.html), "book")
        save_document(pdf.data, out, "book", pdf_mark("book"))
        warnings = pdf.warnings
    elif out := destination(out, f"{loaded.root.resolve().name}.html", settings.as_json):
        save_document(written.html, out, "book", GENERATOR.markup)
    if settings.as_json:
        found = {"file": str(out)} if out else {"html": written.html}
        show_json(found | {"diagnostics": diagnostics_json(failures + warnings)})
        return AT_FAULT if failures else 0
    if out:
        sections = counted(len(loaded.rulebook.sections), "section")
        show([Text(f"Wrote {out}: {sections} and {counted(len(written.examples), 'example')}.")])
    else:
        print_document(written.html)
    show(diagnostics_lines(warnings), sys.stderr)
    if failures:
        show_errors(failures, as_json=False)
    return AT_FAULT if failures else 0
