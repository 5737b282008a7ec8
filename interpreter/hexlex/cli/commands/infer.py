"""`hexlex infer`."""

from __future__ import annotations

import click

from hexlex.analysis.inference.inferrer import infer_table
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.strictness import show_errors, strict_option, with_errors
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.render.text.inferences import inference_json, inference_lines


@click.command()
@click.argument("ruleset")
@click.argument("table")
@click.option(
    "--values", metavar="0..4", help="What a cell may be. By default every value of a finite type."
)
@click.option("--from-source", is_flag=True, help="Count only the examples that a source prints.")
@click.option(
    "--example", "examples", multiple=True, metavar="NAME", help="Count only this example."
)
@click.option("--keep-known", is_flag=True, help="Infer only the cells that are `?` or assumed.")
@strict_option
@ruleset_command
def infer(
    settings: Settings,
    ruleset: str,
    table: str,
    values: str | None,
    from_source: bool,
    examples: tuple[str, ...],
    keep_known: bool,
    strict: bool,
) -> int:
    """Find every filling of a TABLE that satisfies the worked examples.

    For a table of records, name one column: TABLE.FIELD.
    """
    inference = infer_table(
        settings.load(ruleset),
        table,
        values,
        from_source=from_source,
        examples=examples,
        keep_known=keep_known,
        progress=progress,
    )
    forbidden = inference.assumptions if strict else []
    if settings.as_json:
        show_json(with_errors(inference_json(inference), forbidden))
    else:
        show(inference_lines(inference, screen().width))
        show_errors(forbidden)
    return 0 if inference.solutions and not forbidden else AT_FAULT
